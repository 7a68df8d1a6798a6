import { app } from 'electron';
import { relaunch } from './launch.ts';
import { readPreferences, savePreferences } from './preferences.ts';

export const softwareRendering = (): boolean => readPreferences().softwareRendering ?? false;

/** Must run before the app is ready. */
export function chooseRendering(): void {
  // Lets WebGL fall back to software without a usable GPU, as in a VM. Chromium calls that unsafe for shaders from
  // the web, and this page runs only its own.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  if (softwareRendering()) app.commandLine.appendSwitch('use-angle', 'swiftshader');
}

export function useSoftwareRendering(on: boolean): void {
  savePreferences({ softwareRendering: on });
  relaunch();
}
