// The entry of the npm scripts. It is plain JavaScript for Node 20 and imports no package, because it runs before
// anything is installed. It installs the packages, among them Node 24, and hands the task to that Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';

const node = resolve('node_modules/node/bin', process.platform === 'win32' ? 'node.exe' : 'node');
const stamp = 'node_modules/.installed-lock';
const lockHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
const task = process.argv.slice(2);

/** @param {string} command */
function npm(command) {
  const options = '--global=false --dry-run=false --no-audit --no-fund --loglevel=error';
  if (spawnSync(`npm ${command} ${options}`, { shell: true, stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(`Set-up stopped: "npm ${command}" failed. Is the npm registry reachable?`);
  process.exit(1);
}

/** @returns {boolean} */
function installed() {
  if (!existsSync(node)) return false;
  // npm runs `build` at the end of its own install, and a linked node_modules is another checkout's.
  if (task[0] === 'build' || lstatSync('node_modules').isSymbolicLink()) return true;
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === lockHash;
}

// Here npm has replaced the folder that it is installing into with a link to its temporary clone.
const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global: global, npm_config_install_links: copies } = process.env;
if (fromGit && global && !copies) {
  console.error('To install globally from a git URL, npm needs one more option: npm install -g --install-links URL');
  process.exit(1);
}

if (!installed()) {
  console.error('Installing packages...');
  // With its install script, npm would drop tfjs-node wherever its download fails. Set-up provides the addon later.
  npm('ci --ignore-scripts --include=dev --include=optional');
  npm('rebuild node --ignore-scripts=false');
  writeFileSync(stamp, lockHash);
}

process.env.PATH = [dirname(node), resolve('node_modules/.bin'), process.env.PATH].join(delimiter);
process.exitCode = spawnSync(node, ['build/tasks.ts', ...task], { stdio: 'inherit' }).status ?? 1;
