import { app } from 'electron';
import { relaunch } from './launch.ts';
import { readPreferences, savePreferences } from './preferences.ts';

export const softwareRendering = (): boolean => readPreferences().softwareRendering ?? false;

/** Must run before the app is ready. */
export function chooseRendering(): void {
  if (!softwareRendering()) return;
  // Chromium calls SwiftShader unsafe for shaders from the web. This page runs only its own.
  app.commandLine.appendSwitch('use-angle', 'swiftshader');
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
}

export function useSoftwareRendering(on: boolean): void {
  savePreferences({ softwareRendering: on });
  relaunch();
}
