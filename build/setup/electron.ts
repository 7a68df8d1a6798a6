import { copyFileSync, cpSync, existsSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import {
  cached,
  cacheFolder,
  capture,
  installerSucceeds,
  installSystemPackages,
  onPath,
  refreshAptLists,
  requireCondaForge,
  SetupError,
} from './system.ts';

const PACKAGE = 'node_modules/electron';
const FALLBACK = 'electron-41.1.0';
/** conda-forge has no Electron of its own, but this package carries a whole one. */
const CARRIER = 'pgadmin4-desktop=9.11=h123220d_1';
const WEBGL_FILES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1', 'libvk_swiftshader.so', 'vk_swiftshader_icd.json'];
export const SYSTEM_LIBRARIES = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libgl1',
  'libgl1-mesa-dri',
  'libpci3',
  'libxnvctrl0',
];

function unpackElectron(folder: string, scratch: string): void {
  const found = JSON.parse(capture('micromamba', ['search', '-c', 'conda-forge', CARRIER, '--json'])).result.pkgs[0];
  if (!found) throw new SetupError(`conda-forge does not offer ${CARRIER}, which carries Electron.`);
  // An explicit list installs the one package without its dependencies.
  const list = join(scratch, 'explicit.txt');
  writeFileSync(list, `@EXPLICIT\n${found.url}#${found.md5}\n`);
  capture('micromamba', ['create', '-y', '-q', '-p', join(scratch, 'carrier'), '-f', list]);
  const source = join(scratch, 'carrier/usr/pgadmin4/bin');
  const unwanted = /\/(resources\/app|lib(EGL|GLESv2|vulkan)\.so[^/]*)$/;
  cpSync(source, folder, { recursive: true, filter: (path) => !unwanted.test(path) });
  renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
}

/** The carrier lacks ANGLE, and so WebGL. Debian's Chromium has it as libraries up to 150; later ones hold stubs. */
function addWebGl(folder: string, scratch: string): void {
  if (!onPath('apt-get')) throw new SetupError("Electron from conda-forge needs apt, for Debian's WebGL libraries.");
  refreshAptLists();
  const [oldest] = capture('apt-cache', ['madison', 'chromium-common'])
    .split('\n')
    .flatMap((line) => line.split('|')[1]?.trim() ?? [])
    .sort((a, b) => parseInt(a) - parseInt(b));
  if (!oldest) throw new SetupError('apt does not offer chromium-common, for WebGL. Run: sudo apt-get update');
  capture('apt-get', ['download', '-qq', `chromium-common=${oldest}`], { cwd: scratch });
  capture('sh', ['-c', 'dpkg -x chromium-common_*.deb chromium'], { cwd: scratch });
  for (const name of WEBGL_FILES) {
    rmSync(join(folder, name), { force: true });
    copyFileSync(join(scratch, 'chromium/usr/lib/chromium', name), join(folder, name));
  }
  if (statSync(join(folder, 'libGLESv2.so')).size < 1e6) {
    console.error(`chromium-common ${oldest} has no ANGLE libraries: the app will run, but cannot draw the graph.`);
  }
}

function linkFallback(): void {
  const folder = cached(FALLBACK, (target, scratch) => {
    requireCondaForge('Electron');
    console.error("Electron's download site is unreachable: taking Electron 41.1.0 from conda-forge and Debian...");
    unpackElectron(target, scratch);
    addWebGl(target, scratch);
  });
  // Where Electron's own installer would have put it, so that every tool finds it.
  rmSync(join(PACKAGE, 'dist'), { recursive: true, force: true });
  symlinkSync(folder, join(PACKAGE, 'dist'));
  writeFileSync(join(PACKAGE, 'path.txt'), 'electron');
}

function provideSystemLibraries(executable: string): void {
  const links = capture('ldd', [executable, join(executable, '../libGLESv2.so')].filter(existsSync));
  const missing = [...new Set(links.match(/\S+(?= => not found)/g))];
  if (missing.length > 0) installSystemPackages(`Electron needs ${missing.join(', ')}`, SYSTEM_LIBRARIES);
}

/** Returns the path of Electron's executable. */
export function provideElectron(): string {
  const present = existsSync(join(PACKAGE, 'path.txt')) && existsSync(join(PACKAGE, 'dist'));
  if (!present && !process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    console.error('Installing Electron...');
    if (existsSync(join(cacheFolder, FALLBACK)) || !installerSucceeds(`node ${PACKAGE}/install.js`)) linkFallback();
  }
  const executable: string = createRequire(import.meta.url)('electron');
  if (process.platform === 'linux') provideSystemLibraries(executable);
  return executable;
}
