import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';

const WORKER_URL = /new URL\(\s*['"](\.[^'"]+\.worker\.ts)['"],\s*import\.meta\.url,?\s*\)/g;

/** Builds each `new URL('./name.worker.ts', import.meta.url)` in Node code as an entry, as Vite does for pages. */
export function nodeWorkers(): Plugin {
  return {
    name: 'node-workers',
    enforce: 'pre',
    transform: {
      filter: { code: '.worker.ts' },
      handler(code, importer) {
        return code.replace(WORKER_URL, (_match, path: string) => {
          const chunk = this.emitFile({ type: 'chunk', id: resolve(dirname(importer), path) });
          return `new URL(import.meta.ROLLUP_FILE_URL_${chunk}, import.meta.url)`;
        });
      },
    },
    // Vite would give a URL on a web server.
    resolveFileUrl: ({ relativePath }) => JSON.stringify(relativePath),
  };
}
