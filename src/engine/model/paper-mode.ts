// The paper's Algorithm 1 with the pipeline of its Table 6: a model fitted to the very capture that it judges.
import { createHash } from 'node:crypto';
import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import { PAPER_MODE, type SplitName } from '../../shared/lab.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { paperViews } from '../graph/features/paper.ts';
import { ARP, CLIENT, SERVER } from '../traffic/traffic.ts';
import { startFullBackend } from './backend.ts';
import { DEFAULT_EPOCHS } from './fit.ts';
import { judge, type Judgement, type Scorer } from './judge.ts';
import { seededRandom } from './random.ts';
import { hostScoresOf, type HostScores } from './score-hosts.ts';
import { MOST_EDGES, thresholdFor, trainScorer } from './train.ts';

const SEED = 1;
/** Of the addresses; the rest are the test part. The scaler, the loss and the threshold see only the training part. */
const [TRAINING_SHARE, VALIDATION_SHARE] = [0.7, 0.15];
const FLAGGED_SHARE = 0.1;
const LEAST_ADDRESSES = 2;
/** Algorithm 1 has the reconstruction and the contrastive loss, and no other. */
const SETTINGS = { temperature: 0.5, contrastiveWeight: 0.1, variationalWeight: 0, communityWeight: 0 };

/** A party for each IP address, and the host that it belongs to. */
function viewsByAddress(graph: DeviceGraph): { views: HostViews; hostOf: Int32Array } {
  const { flows, addresses, folds } = graph.traffic;
  if (folds.length > 0) {
    throw new InputError('This capture holds a flood from too many addresses to give each a node, as paper mode must.');
  }
  const partyOf = new Int32Array(addresses.count).fill(-1);
  const hosts: number[] = [];
  const ends = [CLIENT, SERVER].map((side) =>
    (side === CLIENT ? graph.flowClient : graph.flowServer).map((host, flow) => {
      if (host < 0 || flows.protocol[flow] >= ARP) return -1;
      const address = flows.address[2 * flow + side];
      if (partyOf[address] < 0) partyOf[address] = hosts.push(host) - 1;
      return partyOf[address];
    }),
  );
  return { views: paperViews(graph, hosts.length, ends), hostOf: Int32Array.from(hosts) };
}

/** Each node of `views` is one IP address; a host can have many. */
export async function fitToCapture(
  graph: DeviceGraph,
  { seed = SEED, epochs = DEFAULT_EPOCHS, signal, onProgress }: JobContext & { seed?: number; epochs?: number },
): Promise<{
  scorer: Scorer;
  views: HostViews;
  judgement: Judgement;
  threshold: number;
  parts: Record<SplitName, number[]>;
}> {
  const { views: byAddress, hostOf } = viewsByAddress(graph);
  const { nodes, source } = byAddress.batch;
  if (nodes < LEAST_ADDRESSES) throw new InputError('Paper mode needs IP traffic between at least two addresses.');
  if (source.length > MOST_EDGES) {
    throw new InputError(
      `This capture has over ${formatCount(MOST_EDGES)} edges between addresses, the limit for paper mode.`,
    );
  }
  const random = seededRandom(seed);
  const draws = Array.from({ length: nodes }, random.uniform);
  const shuffled = [...draws.keys()].sort((a, b) => draws[a] - draws[b]);
  const [training, validation] = [TRAINING_SHARE, VALIDATION_SHARE].map((share) =>
    shuffled.splice(0, Math.round(nodes * share)),
  );
  const judged = new Uint8Array(nodes);
  for (const node of training) judged[node] = 1;

  const recipe = {
    seed,
    epochs,
    signal,
    featureSet: 'paper',
    learningRate: 0.01,
    cooldown: 0,
    settings: SETTINGS,
  } as const;
  const { scorer } = await trainScorer([{ ...byAddress, judged }], {
    ...recipe,
    onEpoch: ({ epoch }) => onProgress?.({ stage: 'Fitting the model', done: epoch, total: epochs, unit: 'epochs' }),
  });
  const wholeNode = new Int32Array(graph.hosts.count).fill(-1);
  hostOf.forEach((host, node) => (wholeNode[host] = node));
  const views = { ...byAddress, host: hostOf, wholeNode, peer: byAddress.peer.map((node) => hostOf[node] ?? -1) };
  const judgement = judge(scorer, views);
  const threshold = thresholdFor(
    training.map((node) => judgement.nodeScores[node]),
    FLAGGED_SHARE,
  );
  return { scorer, views, judgement, threshold, parts: { training, validation, test: shuffled } };
}

/** A host scores as its highest address. */
export async function scoreInPaperMode(graph: DeviceGraph, context: JobContext): Promise<HostScores> {
  const { scorer, views, judgement, threshold } = await fitToCapture(graph, context);
  const hash = createHash('sha256');
  for (const weights of Object.values(scorer.network.weights)) hash.update(weights);
  const backend = await startFullBackend();
  const info = { name: PAPER_MODE, architecture: 'gct', sha256: hash.digest('hex'), seed: SEED, backend, threshold };
  const scores = hostScoresOf(graph, { ...scorer, info }, views, judgement);
  return {
    ...scores,
    // There are no windows: the host's other nodes are its other addresses.
    explain(host) {
      const explanation = scores.explain(host);
      return explanation && { ...explanation, series: [{ time: graph.start, score: scores.score[host] }] };
    },
  };
}
