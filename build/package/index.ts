import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'electron-builder';
import { onPath } from '../setup/system.ts';
import { builderConfig, NAME } from './config.ts';
import { buildDeb } from './deb.ts';
import { checkFuses } from './fuses.ts';
import { thirdPartyNotices } from './notices.ts';
import { addTensorFlowLibraries } from './tensorflow.ts';

/** Packages the built app for this system, into dist/. */
export async function packageApp(): Promise<void> {
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? 'node_modules/electron/dist';
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist');
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(folder));

  let app = { folder: '', executable: '' };
  const artifacts = await build({
    publish: 'never',
    config: {
      ...builderConfig({ folder, version }),
      afterPack({ appOutDir, packager }) {
        const resources = packager.getResourcesDir(appOutDir);
        addTensorFlowLibraries(resources);
        rmSync(join(resources, 'default_app.asar'), { force: true });
        const chromiumLicences = 'LICENSES.chromium.html';
        if (!existsSync(join(appOutDir, chromiumLicences))) {
          copyFileSync(join(folder, chromiumLicences), join(resources, chromiumLicences));
        }
        const product = packager.appInfo.productFilename;
        const names: Record<string, string> = { win32: `${product}.exe`, darwin: `${product}.app`, linux: NAME };
        app = { folder: appOutDir, executable: join(appOutDir, names[process.platform]) };
      },
    },
  });
  await checkFuses(app.executable);
  if (process.platform === 'linux') artifacts.push(onPath('dpkg-deb') ? buildDeb(app.folder) : app.folder);
  console.log(`Fuses read back as set. Built:\n${artifacts.join('\n')}`);
}
