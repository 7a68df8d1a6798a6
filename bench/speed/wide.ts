// Every kind of input and every export, each beside the analysis of a plain mixed capture of the same size.
import { FORMAT_NAMES } from '../../src/shared/report.ts';
import { LARGE_MODES, type LargeMode } from '../generator/large.ts';
import { converted, generated } from './captures.ts';
import { COST_HEADER, formatCost, gct, isInstalled, race, type Command } from './measure.ts';

const ROTATED_FILES = 1000;
const PACKET_LIST = ['frame.number', 'frame.time_epoch', '_ws.col.Source', '_ws.col.Destination', '_ws.col.Protocol']
  .concat('frame.len', '_ws.col.Info')
  .map((field) => `-e ${field}`)
  .join(' ');

const CONVERSIONS: [ending: string, program: string, command: string][] = [
  ['pcapng', 'editcap', 'editcap -F pcapng "$1" "$2"'],
  ['pcap.gz', 'gzip', 'gzip -c "$1" > "$2"'],
  ['pcap.zst', 'zstd', 'zstd -q "$1" -o "$2"'],
  [
    'rotated',
    'editcap',
    `mkdir "$2" && editcap -F pcap -c $(($(capinfos -TrcM "$1" | cut -f2) / ${ROTATED_FILES} + 1)) "$1" "$2/part.pcap"`,
  ],
  ['csv', 'tshark', `tshark -n -r "$1" -T fields -E header=y -E separator=, -E quote=d ${PACKET_LIST} > "$2"`],
];

export const analysisOf = (capture: string): Command => gct('analyze', capture, '--case', 'Benchmark');

function tasks(bytes: number): [name: string, command: () => Command][] {
  const onMixed = (name: string, ...options: string[]): Command => gct(name, generated('mixed', bytes), ...options);
  const modes = Object.keys(LARGE_MODES).filter((mode) => mode !== 'mixed') as LargeMode[];
  return [
    ...modes.map((mode): [string, () => Command] => [`analyze ${mode}`, () => analysisOf(generated(mode, bytes))]),
    ...CONVERSIONS.filter(([, program]) => isInstalled(program)).map(([ending, , command]): [string, () => Command] => [
      `analyze ${ending}`,
      () => analysisOf(converted(ending, bytes, command)),
    ]),
    ['analyze --json', () => onMixed('analyze', '--json')],
    ['inspect', () => onMixed('inspect')],
    ['summarize', () => onMixed('summarize', '-o', '$SCRATCH/summary')],
    ...FORMAT_NAMES.filter((format) => format !== 'template').map((format): [string, () => Command] => [
      `report ${format}, of the flood`,
      () => gct('report', generated('flood', bytes), '--format', format, '-o', '$SCRATCH/report'),
    ]),
  ];
}

export function benchWide(bytes: number, runs: number, only: RegExp): void {
  const plain = analysisOf(generated('mixed', bytes));
  console.log(`${COST_HEADER}  (to the analysis of ${bytes / 1e6} MB of mixed traffic; medians of ${runs})`);
  for (const [name, command] of tasks(bytes).filter(([name]) => only.test(name))) {
    const [reference, cost] = race([plain, command()], runs);
    console.log(`${formatCost(cost, cost.seconds / reference.seconds)}  ${name}`);
  }
}
