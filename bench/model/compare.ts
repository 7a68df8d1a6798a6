// Compares GCT with models without a graph, leaving one network out at a time, and its communities with Louvain's.
//   npm run model:compare -- LABELS.json
import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import modularity from 'graphology-metrics/graph/modularity.js';
import type { HostViews } from '../../src/engine/graph/features/feature-set.ts';
import { auc, mean, recallAt2Percent } from '../../src/engine/lab/metrics.ts';
import { communitiesOf } from '../../src/engine/model/communities.ts';
import { judge } from '../../src/engine/model/judge.ts';
import { seededRandom } from '../../src/engine/model/random.ts';
import type { TrainOptions } from '../../src/engine/model/train.ts';
import { GENERATED, isForTraining, readAllSamples, type Sample } from './corpus.ts';
import { scoreSamples, summary, table } from './figures.ts';
import { leaveOneNetworkOut, RECIPE, type Folds } from './leave-one-out.ts';

const SEEDS = [1, 2, 3, 4, 5];
/** Modularity says little of a smaller graph. */
const LEAST_HOSTS = 20;

function modularities({ graph, views }: Sample, scorer: Folds['full']): { gct: number; louvain: number } {
  const community = communitiesOf(graph, views, judge(scorer, views).inference);
  const plain = new UndirectedGraph();
  const { count, client, server } = graph.links;
  for (let link = 0; link < count; link++)
    if (client[link] !== server[link]) plain.mergeEdge(client[link], server[link]);
  return {
    gct: modularity(plain, { getNodeCommunity: (host) => community[Number(host)] }),
    louvain: louvain.detailed(plain, { rng: seededRandom(1).uniform }).modularity,
  };
}

/** Leaves each node its loop alone. */
function withoutEdges(views: HostViews): HostViews {
  const { nodes, edgeWidth } = views.batch;
  const loops = Int32Array.from({ length: nodes }, (_, node) => node);
  const batch = { ...views.batch, source: loops, target: loops, edgeFeatures: new Float32Array(nodes * edgeWidth) };
  return { ...views, batch, peer: new Int32Array(nodes).fill(-1) };
}

const whole = await readAllSamples(process.argv[2]);
const edgeless = whole.map(({ views, oneSided, ...rest }) => ({
  ...rest,
  views: withoutEdges(views),
  oneSided: oneSided && { ...oneSided, views: withoutEdges(oneSided.views) },
}));
/** Longer training harms the plain one, so it also runs at its best length. The last keeps the variational code, so that the graph gets no credit for what that does. */
const entrants: [name: string, samples: Sample[], options: Omit<TrainOptions, 'seed'>][] = [
  ['GCT', whole, {}],
  ['Plain autoencoder', whole, { architecture: 'plain' }],
  ['Plain autoencoder, 100 epochs', whole, { architecture: 'plain', epochs: 100 }],
  ['GCT without edges', edgeless, { settings: { ...RECIPE.settings, contrastiveWeight: 0, communityWeight: 0 } }],
];
const sizeable = whole.filter(({ network, graph }) => network !== GENERATED && graph.hosts.count >= LEAST_HOSTS);
const rows: string[][] = [];
const communities: ReturnType<typeof modularities>[] = [];
for (const [name, samples, options] of entrants) {
  const real = samples.filter(({ network }) => network !== GENERATED);
  const generated = samples.filter((sample) => sample.network === GENERATED && !isForTraining(sample));
  const runs: number[][] = [];
  for (const seed of SEEDS) {
    const { full, unseenBy } = await leaveOneNetworkOut(samples, { ...options, seed });
    const scores = scoreSamples(real, unseenBy);
    const crossed = { attacks: scoreSamples(generated, () => full).attacks, bystanders: scores.bystanders };
    runs.push([auc(scores), recallAt2Percent(scores), auc(crossed), recallAt2Percent(crossed)]);
    if (name === 'GCT') communities.push(...sizeable.map((sample) => modularities(sample, unseenBy(sample))));
  }
  rows.push([name, ...runs[0].map((_, column) => summary(runs.map((run) => run[column])))]);
}
console.log(table(['Model', 'Real attacks: AUC', 'Recall', 'Generated attacks: AUC', 'Recall'], rows));
const [ours, theirs] = (['gct', 'louvain'] as const).map((name) =>
  mean(communities.map((each) => each[name])).toFixed(2),
);
console.log(`\nMean modularity over ${sizeable.length} captures: GCT ${ours}, Louvain ${theirs}`);
