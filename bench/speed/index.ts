// npm run bench: the built command line beside other tools, in turn within one run.
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { Option, program } from 'commander';
import { formatBytes } from '../../src/shared/format.ts';
import { CAPTURE_FOLDER, generated } from './captures.ts';
import { COST_HEADER, formatCost, isInstalled, race } from './measure.ts';
import { PEERS } from './peers.ts';
import { analysisOf, benchWide } from './wide.ts';

interface Flags {
  runs: number;
  size?: number;
  peers: string[];
  wide?: string | true;
}

/** On larger files tshark takes minutes and many gigabytes. */
const TSHARK_BYTES = 20e6;

function benchPeers(capture: string, { peers, runs }: Flags): void {
  const { size } = statSync(capture);
  const names = peers.filter((name) => isInstalled(name) && (name !== 'tshark' || size <= TSHARK_BYTES));
  const [own, ...others] = race([analysisOf(capture), ...names.map((name) => PEERS[name](capture))], runs);
  console.log(`\n${basename(capture)}, ${formatBytes(size)}\n${COST_HEADER}  (gct's time to each; medians of ${runs})`);
  console.log(`${formatCost(own, 1)}  gct analyze --case`);
  others.forEach((cost, index) => console.log(`${formatCost(cost, own.seconds / cost.seconds)}  ${names[index]}`));
}

program
  .name('npm run bench --')
  .argument('[files...]', `captures; by default generated ones, kept in ${CAPTURE_FOLDER}`)
  .option('--runs <count>', 'rounds to take the median of', Number, 3)
  .option('--size <bytes>', 'of the generated mixed capture (default: 1e9, and 1e8 with --wide)', Number)
  .addOption(new Option('--peers <names...>').choices(Object.keys(PEERS)).default(Object.keys(PEERS)))
  .option('--wide [pattern]', 'time other inputs and commands, or those whose names match, in place of other tools')
  .action((files: string[], flags: Flags) => {
    const { wide, size = wide ? 1e8 : 1e9 } = flags;
    if (wide) return benchWide(size, flags.runs, new RegExp(wide === true ? '' : wide));
    const captures = files.length
      ? files.map((file) => resolve(process.env.INIT_CWD ?? '.', file))
      : [generated('mixed', size), generated('flood', size / 10), generated('mixed', 3e6)];
    for (const capture of captures) benchPeers(capture, flags);
  })
  .parse();
