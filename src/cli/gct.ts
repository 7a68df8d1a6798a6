#!/usr/bin/env node
// This file must load on any Node, so that an old one gets a message. Everything else is imported after the check.
import module from 'node:module';

const OLDEST_NODE = 24;

/** In a checkout, set-up has installed a Node of the right version. */
async function runOnNewerNode(): Promise<number> {
  const { spawnSync } = await import('node:child_process');
  const { fileURLToPath } = await import('node:url');
  const installed = fileURLToPath(new URL('../../node_modules/node/bin/node', import.meta.url));
  const { error, status } = spawnSync(installed, process.argv.slice(1), { stdio: 'inherit' });
  if (error) console.error(`gct needs Node.js ${OLDEST_NODE} or later, and this is ${process.versions.node}.`);
  return status ?? 1;
}

if (parseInt(process.versions.node) < OLDEST_NODE) {
  void runOnNewerNode().then((status) => (process.exitCode = status));
} else {
  module.enableCompileCache();
  void import('./program.ts').then(({ run }) => run(process.argv));
}
