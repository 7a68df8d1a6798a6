import { copyFileSync, existsSync, globSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  cached,
  cacheFolder,
  capture,
  installerSucceeds,
  requireCondaForge,
  requirePrograms,
  SetupError,
} from './system.ts';

export const TFJS_NODE = 'node_modules/@tensorflow/tfjs-node';
const ADDON_FOLDER = join(TFJS_NODE, 'lib/napi-v8');
export const ADDON = join(ADDON_FOLDER, 'tfjs_binding.node');
/** Later versions need a newer libstdc++ than Debian 12's, which Node has loaded by then. */
const VERSION = '2.13.1';
const FALLBACK = `tensorflow-${VERSION}`;

function nodeHeaders(): string {
  const [header] = globSync([
    'node_modules/node/node_modules/*/include/node/node_api.h',
    '/usr/include/node/node_api.h',
  ]);
  if (!header) throw new SetupError("Node's header node_api.h is missing. On Debian: sudo apt-get install libnode-dev");
  return dirname(header);
}

function buildAddon(prefix: string): void {
  requireCondaForge('TensorFlow');
  requirePrograms('The TensorFlow addon', 'g++');
  console.error(`TensorFlow's download site is unreachable: building on libtensorflow ${VERSION} from conda-forge...`);
  capture('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `libtensorflow=${VERSION}=cpu*`]);
  capture('g++', [
    ...['-O2', '-std=c++17', '-shared', '-fPIC', '-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'],
    ...[`-I${nodeHeaders()}`, `-I${prefix}/include`, ...globSync(`${TFJS_NODE}/binding/*.cc`)],
    ...[`-L${prefix}/lib`, '-ltensorflow', '-ltensorflow_framework', '-Wl,-rpath,$ORIGIN/../../deps/lib'],
    ...['-o', join(prefix, 'tfjs_binding.node')],
  ]);
}

function linkFallback(): void {
  const prefix = cached(FALLBACK, buildAddon);
  rmSync(join(TFJS_NODE, 'deps'), { recursive: true, force: true });
  mkdirSync(join(TFJS_NODE, 'deps'));
  symlinkSync(join(prefix, 'lib'), join(TFJS_NODE, 'deps/lib'));
  mkdirSync(ADDON_FOLDER, { recursive: true });
  copyFileSync(join(prefix, 'tfjs_binding.node'), ADDON);
}

/** Provides tfjs-node's addon, and proves that it loads. */
export function provideTensorFlow(): void {
  if (!existsSync(TFJS_NODE)) throw new SetupError('npm dropped @tensorflow/tfjs-node. Delete node_modules and retry.');
  if (!existsSync(ADDON) || !existsSync(join(TFJS_NODE, 'deps/lib'))) {
    console.error('Installing the native TensorFlow backend...');
    const installer = `cd ${join(TFJS_NODE)} && node scripts/install.js`;
    if (existsSync(join(cacheFolder, FALLBACK)) || !installerSucceeds(installer)) linkFallback();
  }
  // The installer puts this under the running Node's N-API version, where Windows does not look.
  if (process.platform === 'win32')
    copyFileSync(join(TFJS_NODE, 'deps/lib/tensorflow.dll'), join(ADDON_FOLDER, 'tensorflow.dll'));
  capture(process.execPath, ['-e', `require(${JSON.stringify(`./${ADDON}`)})`]);
}
