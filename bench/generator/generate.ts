// npm run generate: synthetic captures, written to files and never to a network.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Argument, InvalidArgumentError, Option, program } from 'commander';
import { resourcePath } from '../../src/engine/paths.ts';
import { ATTACK_NAMES, type AttackName } from './attacks/index.ts';
import { writeLabelledSet } from './labelled-set.ts';
import { LARGE_MODES, writeLargeCapture, type LargeMode } from './large.ts';
import { writeScenario, type Scenario } from './scenario.ts';
import { SITES } from './sites.ts';
import { HOSTILE, SAMPLE } from './stories.ts';

function positive(text: string): number {
  const value = Number(text);
  if (!Number.isFinite(value) || value <= 0) throw new InvalidArgumentError('Give a number above 0.');
  return value;
}

const seedOption = (): Option =>
  new Option('--seed <number>', 'the same seed gives the same bytes').argParser(positive).default(1);
const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 1));

function writeSample(path: string): void {
  const folder = mkdtempSync(join(tmpdir(), 'gct-sample-'));
  const plain = join(folder, 'smart-building.pcap');
  printJson(writeScenario(plain, SAMPLE));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, gzipSync(readFileSync(plain), { level: 9 }));
  rmSync(folder, { recursive: true });
}

program.name('npm run generate --').description('Writes synthetic captures to files.');

program
  .command('scenario <file>')
  .description('one capture; prints its labels')
  .addOption(new Option('--site <site>').choices(Object.keys(SITES)))
  .addOption(new Option('--attack <names...>', 'planted one after another').choices(ATTACK_NAMES))
  .option('--seconds <number>', 'by default long enough for the attacks', positive)
  .addOption(seedOption())
  .action((file: string, { attack, ...scenario }: Scenario & { attack?: AttackName[] }) =>
    printJson(writeScenario(file, { ...scenario, attacks: attack })),
  );

program
  .command('set <folder>')
  .description('every site and every attack, with labels.json')
  .addOption(seedOption())
  .action((folder: string, { seed }: { seed: number }) =>
    console.log(`${writeLabelledSet(folder, seed).length} captures in ${folder}`),
  );

program
  .command('large')
  .description('a capture for benchmarks')
  .addArgument(new Argument('<mode>').choices(Object.keys(LARGE_MODES)))
  .argument('<file>')
  .argument('<bytes>', 'such as 1e9', positive)
  .addOption(seedOption())
  .action((mode: LargeMode, file: string, bytes: number, { seed }: { seed: number }) =>
    console.log(`${writeLargeCapture(file, mode, bytes, seed)} packets in ${file}`),
  );

program
  .command('hostile <file>')
  .description('devices whose names are markup, formulas and terminal escapes')
  .action((file: string) => printJson(writeScenario(file, HOSTILE)));

program
  .command('sample')
  .description('the capture behind "Try a sample"')
  .argument('[file]', 'gzip', resourcePath('sample', 'smart-building.pcap.gz'))
  .action(writeSample);

program.parse();
