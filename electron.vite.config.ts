import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { constantBindings } from './build/constant-bindings.ts';
import { nodeWorkers } from './build/node-workers.ts';

export default defineConfig(({ command }) => ({
  // One build for all that runs on Node, so that the app and the CLI share the engine's chunks.
  main: {
    plugins: [nodeWorkers(), constantBindings()],
    build: {
      target: 'node24',
      outDir: 'out',
      emptyOutDir: command === 'build',
      // Libraries on the start-up path are bundled: one file loads faster than a hundred.
      externalizeDeps: { include: ['@tensorflow/tfjs-node'], exclude: ['commander', 'env-paths', 'zod'] },
      rolldownOptions: {
        input: { 'main/index': 'src/main/index.ts', 'cli/gct': 'src/cli/gct.ts' },
        output: { chunkFileNames: 'chunks/[name]-[hash].js', topLevelVar: false },
      },
    },
  },
  // A sandboxed preload script cannot be an ES module.
  preload: { build: { target: 'node24', rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: {
    plugins: [vue()],
    worker: { format: 'es' },
    build: {
      target: 'chrome146',
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      license: { fileName: 'licenses.md' },
    },
  },
}));
