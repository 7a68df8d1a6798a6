import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as Core from '@tensorflow/tfjs-core';

const load = createRequire(import.meta.url);

/** Only the core, which has no chained methods: write `tf.add(a, b)`, never `a.add(b)`. */
export const tf = load('@tensorflow/tfjs-core') as typeof Core;
// Without this, tfjs greets on the console.
tf.enableProdMode();

export type Backend = 'native' | 'wasm';

const ADDON = 'tfjs_binding.node';
const TFJS_NAMES: Record<Backend, string> = { native: 'tensorflow', wasm: 'wasm' };

/** What scoring with GCT runs. Loading all of tfjs-node instead would triple the start-up. */
// prettier-ignore
const SCORING_KERNELS = [
  'Add', 'BatchMatMul', 'Elu', 'Exp', 'GatherNd', 'Identity', 'Multiply', 'RealDiv', 'Relu', 'Reshape', 'ScatterNd',
  'Softmax', 'Tanh',
];

function registerNative(): void {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
  // These matrices are so small that handing them to a second thread costs more than it saves.
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  const root = dirname(load.resolve('@tensorflow/tfjs-node/package.json'));
  const addonFolder = readdirSync(join(root, 'lib')).find((name) =>
    readdirSync(join(root, 'lib', name)).includes(ADDON),
  );
  if (!addonFolder) throw new Error('The TensorFlow addon is not installed');
  // Windows' installer may put tensorflow.dll anywhere but beside the addon.
  if (process.platform === 'win32') process.env.PATH = `${join(root, 'deps', 'lib')};${process.env.PATH}`;
  const addon: unknown = load(join(root, 'lib', addonFolder, ADDON));

  // tfjs-node still calls two helpers that Node has removed, or warns about.
  const util = load('node:util') as Record<string, unknown>;
  util.isNullOrUndefined ??= (value: unknown): boolean => value === null || value === undefined;
  util.isArray = Array.isArray;

  // Its files import all of tfjs (layers, WebGL, converters) but use only the core, so lend them that.
  const everything = load.resolve('@tensorflow/tfjs', { paths: [root] });
  const loaded = load.cache[everything];
  load.cache[everything] = { loaded: true, exports: tf } as NodeJS.Module;
  try {
    const { NodeJSKernelBackend } = load(join(root, 'dist', 'nodejs_kernel_backend.js'));
    for (const kernel of SCORING_KERNELS) {
      const exported = load(join(root, 'dist', 'kernels', `${kernel}.js`)) as Record<string, Core.KernelConfig>;
      Object.values(exported).forEach(tf.registerKernel);
    }
    tf.registerBackend(TFJS_NAMES.native, () => new NodeJSKernelBackend(addon, '@tensorflow/tfjs-node'));
  } finally {
    if (loaded) load.cache[everything] = loaded;
    else delete load.cache[everything];
  }
}

function hasNative(): boolean {
  try {
    if (!tf.findBackendFactory(TFJS_NAMES.native)) registerNative();
    return true;
  } catch {
    // The addon is optional: it is absent where its download failed, and on processors it was not built for.
    return false;
  }
}

let current: Backend | undefined;

/** Starts native TensorFlow where its addon loads, else WASM. `GCT_BACKEND=wasm` forces WASM. */
export async function startBackend(wanted = current ?? process.env.GCT_BACKEND): Promise<Backend> {
  const backend = wanted !== 'wasm' && hasNative() ? 'native' : 'wasm';
  if (backend === 'wasm') load('@tensorflow/tfjs-backend-wasm');
  if (backend !== current && !(await tf.setBackend(TFJS_NAMES[backend]))) {
    throw new Error(`The ${backend} backend did not start`);
  }
  current = backend;
  return backend;
}

/** As `startBackend`, with the gradients and all other kernels: for training, and for models other than GCT. */
export async function startFullBackend(wanted?: Backend): Promise<Backend> {
  const backend = await startBackend(wanted);
  load('@tensorflow/tfjs');
  if (backend === 'native') load('@tensorflow/tfjs-node/dist/register_all_kernels');
  return backend;
}
