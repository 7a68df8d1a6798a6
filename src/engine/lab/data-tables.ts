// The paper's Tables 1 to 5, which describe the data.
import { ATTACK_TYPE_LABELS, ATTACK_TYPES } from '../../shared/attack-types.ts';
import { capitalise, formatCount, formatNumber, formatPercent } from '../../shared/format.ts';
import { SPLITS, type LabTable } from '../../shared/lab.ts';
import { IpProtocol } from '../decode/packet.ts';
import type { Feature } from '../graph/features/feature-set.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { ARP } from '../traffic/traffic.ts';
import { correlation, deviation, mean, quantile, sum } from './metrics.ts';
import { isConstant, REDUNDANT } from './prune.ts';
import { featureColumns, isBenign, type Sample } from './sample.ts';
import type { Fold } from './splits.ts';

const PART_NAMES = SPLITS.map(capitalise);
const PROTOCOLS: Record<number, string> = {
  [IpProtocol.Tcp]: 'TCP',
  [IpProtocol.Udp]: 'UDP',
  [IpProtocol.Icmp]: 'ICMP',
  [IpProtocol.Icmpv6]: 'ICMP',
  [ARP]: 'ARP',
};

const total = (samples: Sample[], count: (sample: Sample) => number): number => sum(samples.map(count));
const countAndShare = (count: number, all: number): string =>
  `${formatCount(count)} (${formatPercent(count / Math.max(1, all))})`;
const everyPart = (fold: Fold): Sample[] => SPLITS.flatMap((part) => fold[part]);

function featureStatistics(fold: Fold): LabTable {
  const { features, toUnits } = FEATURE_SETS[fold.featureSet];
  const parts = SPLITS.map((part) => featureColumns(fold[part]));
  const describe = (values: number[]): string => {
    const [centre, spread, least, most] = [mean(values), deviation(values), quantile(values, 0), quantile(values, 1)];
    return `${formatNumber(centre)} ± ${formatNumber(spread)} (${formatNumber(least)} to ${formatNumber(most)})`;
  };
  return {
    id: '1',
    title: 'Feature statistics',
    note: `Mean, standard deviation and range over the judged views. Tables 1 to 5 show the split of seed ${fold.seed}.`,
    header: ['Feature', ...PART_NAMES],
    rows: features.map(({ name }, column) => [
      name,
      ...parts.map((columns) =>
        fold.pruned.has(column) ? 'pruned' : describe(columns[column].map((value) => toUnits(value, column))),
      ),
    ]),
  };
}

function graphSize(fold: Fold): LabTable {
  const row = (name: string, samples: Sample[]): string[] => {
    const links = total(samples, ({ graph }) => graph.links.count);
    const counts = [
      samples.length,
      total(samples, ({ graph }) => graph.hosts.count),
      links,
      total(samples, ({ views }) => views.batch.nodes),
      total(samples, ({ views }) => views.batch.source.length),
      total(samples, ({ bystanders }) => bystanders.length),
      total(samples, ({ attackers }) => attackers.length),
      FEATURE_SETS[fold.featureSet].features.length - fold.pruned.size,
    ];
    const pairs = total(samples, ({ graph }) => graph.hosts.count * (graph.hosts.count - 1));
    return [name, ...counts.map(formatCount), (links / pairs).toPrecision(2)];
  };
  return {
    id: '2',
    title: 'Size of the graphs',
    note: "A node is a view of one host: all its traffic, or a window of it. Density is links over the ordered pairs of each capture's hosts.",
    header: ['Part', 'Captures', 'Hosts', 'Links', 'Nodes', 'Edges', 'Normal', 'Attacks', 'Features', 'Density'],
    rows: [...SPLITS.map((part) => row(capitalise(part), fold[part])), row('Total', everyPart(fold))],
  };
}

/** The feature whose mean moves furthest between two sets of columns, in their joint standard deviation. */
function drift(before: number[][], after: number[][], features: readonly Feature[]): string {
  if (!before[0]?.length || !after[0]?.length) return 'not measurable';
  const shifts = before.map(
    (values, at) => Math.abs(mean(values) - mean(after[at])) / (deviation([...values, ...after[at]]) || 1),
  );
  const most = Math.max(...shifts);
  return `${most.toFixed(2)} standard deviations (${features[shifts.indexOf(most)].name})`;
}

/** Only the windows of one half of the capture's time stay judged. */
function half(sample: Sample, isLate: boolean): Sample {
  const { views, graph } = sample;
  const isKept = (node: number): boolean =>
    views.wholeNode[views.host[node]] !== node && views.start[node] > (graph.start + graph.end) / 2 === isLate;
  return { ...sample, views: { ...views, judged: views.judged.map((judged, node) => (isKept(node) ? judged : 0)) } };
}

function isolatedNodes({ views: { batch } }: Sample): number {
  const joined = new Set<number>();
  batch.source.forEach((source, edge) => {
    if (source !== batch.target[edge]) joined.add(source).add(batch.target[edge]);
  });
  return batch.nodes - joined.size;
}

function dataQuality(fold: Fold): LabTable {
  const { features } = FEATURE_SETS[fold.featureSet];
  const all = everyPart(fold);
  const benign = all.filter(isBenign);
  const frames = total(all, (sample) => sum(Object.values(sample.frames)));
  const framesThatAre = (kind: keyof Sample['frames']): string =>
    countAndShare(
      total(all, (sample) => sample.frames[kind]),
      frames,
    );
  const columns = featureColumns(fold.training);
  const pairs = columns
    .flatMap((a, first) =>
      columns.slice(0, first).map((b, second) => ({ first, second, r: Math.abs(correlation(a, b)) })),
    )
    .sort((a, b) => b.r - a.r);
  const [{ first, second, r }] = pairs;
  const imbalance = total(all, ({ bystanders }) => bystanders.length) / total(all, ({ attackers }) => attackers.length);
  const [early, late] = [false, true].map((isLate) => featureColumns(benign.map((sample) => half(sample, isLate))));
  return {
    id: '3',
    title: 'Data quality',
    note: 'Correlation and constancy are of the training part. Drift is of benign captures. An isolated node still has the features of its own conversations.',
    header: ['Measure', 'Value'],
    rows: [
      ['Missing values', formatCount(total(all, ({ views }) => views.batch.features.filter(Number.isNaN).length))],
      ['Duplicate frames', framesThatAre('duplicated')],
      ['Damaged frames', framesThatAre('damaged')],
      [
        'Isolated nodes',
        countAndShare(
          total(all, isolatedNodes),
          total(all, ({ views }) => views.batch.nodes),
        ),
      ],
      ['Normal hosts for each attack', formatNumber(imbalance)],
      ['Strongest correlation', `${r.toFixed(3)} (${features[second].name} and ${features[first].name})`],
      [`Pairs correlated above ${REDUNDANT}`, formatCount(pairs.filter((pair) => pair.r > REDUNDANT).length)],
      ['Constant features', formatCount(columns.filter(isConstant).length - fold.pruned.size)],
      ['Pruned features', formatCount(fold.pruned.size)],
      ['Largest drift from training to test', drift(columns, featureColumns(fold.test.filter(isBenign)), features)],
      ['Largest drift from early to late windows', drift(early, late, features)],
    ],
  };
}

/** A row for each kind that occurs, with its count and share in each part. */
function mix(fold: Fold, kinds: string[], countsIn: (sample: Sample) => Iterable<[string, number]>): string[][] {
  const parts = SPLITS.map((part) => {
    const counts = kinds.map(() => 0);
    for (const sample of fold[part]) for (const [kind, count] of countsIn(sample)) counts[kinds.indexOf(kind)] += count;
    return counts;
  });
  const rows = kinds.flatMap((kind, at) =>
    parts.some((counts) => counts[at] > 0)
      ? [[kind, ...parts.map((counts) => countAndShare(counts[at], sum(counts)))]]
      : [],
  );
  return [...rows, ['Total', ...parts.map((counts) => formatCount(sum(counts)))]];
}

function* packetsByProtocol({ graph }: Sample): Iterable<[string, number]> {
  const { count, protocol, packets } = graph.traffic.flows;
  for (let flow = 0; flow < count; flow++)
    yield [PROTOCOLS[protocol[flow]] ?? 'Other', packets[2 * flow] + packets[2 * flow + 1]];
}

export function dataTables(fold: Fold): LabTable[] {
  const types = ATTACK_TYPES.map((type) => ATTACK_TYPE_LABELS[type]);
  return [
    featureStatistics(fold),
    graphSize(fold),
    dataQuality(fold),
    {
      id: '4',
      title: 'Packets by protocol',
      note: 'Without duplicates.',
      header: ['Protocol', ...PART_NAMES],
      rows: mix(fold, ['TCP', 'UDP', 'ICMP', 'ARP', 'Other'], packetsByProtocol),
    },
    {
      id: '5',
      title: 'Attacks by type',
      note: 'Models learn from benign captures alone, so the training part has no attack.',
      header: ['Type', ...PART_NAMES],
      rows: mix(fold, types, ({ label }) => label.attacks.map(({ type }) => [ATTACK_TYPE_LABELS[type], 1])),
    },
  ];
}
