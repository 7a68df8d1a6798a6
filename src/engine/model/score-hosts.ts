import type { Analysis, Explanation } from '../../shared/analysis.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { startBackend, startFullBackend } from './backend.ts';
import { communitiesOf } from './communities.ts';
import { explainer } from './explain.ts';
import { judge, type Judgement, type Scorer } from './judge.ts';
import { readModel } from './model-file.ts';
import type { Model } from './model.ts';

export interface LoadedModel extends Model {
  info: Analysis['model'];
}

/** Arrays are by host row. */
export interface HostScores {
  info: Analysis['model'];
  /** 0 for a host that is not judged. */
  score: Float32Array;
  judged: Uint8Array;
  community: Int32Array;
  explain(host: number): Explanation | null;
}

/** Reads a model file, by default the shipped one, and starts the backend. */
export async function loadModel(path?: string): Promise<LoadedModel> {
  const { model, sha256 } = await readModel(path);
  const { name, threshold, card, network } = model;
  const backend = await (network.architecture === 'gct' ? startBackend() : startFullBackend());
  return { ...model, info: { name, architecture: network.architecture, sha256, seed: card.seed, backend, threshold } };
}

export async function scoreHosts(graph: DeviceGraph, model: LoadedModel): Promise<HostScores> {
  const views = FEATURE_SETS[model.featureSet].extract(graph);
  return hostScoresOf(graph, model, views, judge(model, views));
}

export function hostScoresOf(
  graph: DeviceGraph,
  model: Scorer & Pick<LoadedModel, 'info'>,
  views: HostViews,
  judgement: Judgement,
): HostScores {
  return {
    info: model.info,
    score: judgement.hostScores,
    judged: new Uint8Array(judgement.peakNode.map((node) => (node < 0 ? 0 : 1))),
    community: communitiesOf(graph, views, judgement.inference),
    explain: explainer(graph, model, views, judgement),
  };
}
