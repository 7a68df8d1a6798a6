import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { SetupError } from '../setup/system.ts';

/** Switches in Electron's binary. These stop it from being used to run any code but the app's. */
export const FUSES = {
  runAsNode: false,
  enableNodeOptionsEnvironmentVariable: false,
  enableNodeCliInspectArguments: false,
  onlyLoadAppFromAsar: true,
  enableEmbeddedAsarIntegrityValidation: true,
  grantFileProtocolExtraPrivileges: false,
};

/** Reads the fuses back from a packaged executable. */
export async function checkFuses(executable: string): Promise<void> {
  const wire = await getCurrentFuseWire(executable);
  for (const [name, on] of Object.entries(FUSES)) {
    const option = FuseV1Options[(name[0].toUpperCase() + name.slice(1)) as keyof typeof FuseV1Options];
    if (wire[option] !== (on ? FuseState.ENABLE : FuseState.DISABLE)) {
      throw new SetupError(`The fuse ${name} is not ${on ? 'on' : 'off'} in ${executable}.`);
    }
  }
}
