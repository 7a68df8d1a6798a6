import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { dataFolder, dataPath, resourcePath } from '../engine/paths.ts';
import { createProgram } from './program.ts';

const entry = join(import.meta.dirname, 'gct.ts');
const sample = resourcePath('sample', 'smart-building.pcap.gz');
const node = (args) => spawnSync(process.execPath, args, { encoding: 'utf8' });
const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];

test('every command has help with examples', () => {
  const lacking = withSubcommands(createProgram()).filter((command) => {
    let help = '';
    command.configureOutput({ writeOut: (part) => (help += part) }).outputHelp();
    return !/Examples:[^]*\bgct /.test(help);
  });
  expect(lacking.map((command) => `${command.parent.name()} ${command.name()}`)).toEqual([]);
});

test('wrong usage exits with 2, and unusable input with 1 and its cause', () => {
  expect(node([entry, 'inspect', '--no-such-option'])).toMatchObject({ status: 2, stdout: '' });
  const { status, stdout, stderr } = node([entry, 'inspect', dataPath('gone\u001b[2J.pcap')]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^error: .*gone.*\n$/);
  expect(stderr).not.toContain('\u001b');
});

test('a reader that closes the pipe early is no failure', async () => {
  const child = spawn(process.execPath, [entry, 'inspect', sample, '--json']);
  child.stdout.destroy();
  expect(await Promise.all([once(child, 'exit'), text(child.stderr)])).toEqual([[0, null], '']);
});

test('a terminal gets colour, except under NO_COLOR', () => {
  const asTerminal = `data:text/javascript,import { WriteStream } from 'node:tty';
    Object.assign(process.stderr, { isTTY: true, getColorDepth: WriteStream.prototype.getColorDepth })`;
  const errorUnder = (env) =>
    spawnSync(process.execPath, ['--import', asTerminal, entry, 'inspect', 'gone.pcap'], { env, encoding: 'utf8' })
      .stderr;
  expect(errorUnder({ TERM: 'xterm' })).toContain('\u001b[31merror:');
  expect(errorUnder({ TERM: 'xterm', NO_COLOR: '1' })).toMatch(/^error:/);
});

test('too old a Node is told which one is needed, before anything else is loaded', () => {
  const alone = join(dataFolder('installed', 'out', 'cli'), 'gct.mts');
  copyFileSync(entry, alone);
  const asNode20 = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '20.1.0' })`;
  expect(node(['--import', asNode20, alone])).toMatchObject({
    status: 1,
    stderr: 'gct needs Node.js 24 or later, and this is 20.1.0.\n',
  });
});
