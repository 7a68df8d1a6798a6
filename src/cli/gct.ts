#!/usr/bin/env node
// This file must load on any Node, so that an old one gets a message. Everything else is imported after the check.
import module from 'node:module';

const OLDEST_NODE = 24;

if (parseInt(process.versions.node) < OLDEST_NODE) {
  console.error(
    `gct needs Node.js ${OLDEST_NODE} or later, and this is ${process.versions.node}.\n` +
      'Install a newer Node.js or, in a checkout, use the one that set-up installed: npm run -s gct -- ARGUMENTS',
  );
  process.exitCode = 1;
} else {
  module.enableCompileCache();
  void import('./program.ts').then(({ run }) => run(process.argv));
}
