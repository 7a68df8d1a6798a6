import type { Explanation } from '../../shared/analysis.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { groupRows, rowsOf, type Groups } from '../graph/groups.ts';
import { hostId } from '../graph/hosts.ts';
import { squaredEdgeError, squaredError, type Judgement, type Scorer } from './judge.ts';
import { unscale } from './scaler.ts';

const MOST_FEATURES = 6;
const MOST_NEIGHBOURS = 5;
const LEAST_SHARE = 0.01;

/** Whole numbers from 100 up, else two decimals. */
const rounded = (value: number): number => Number(value.toFixed(value >= 100 ? 0 : 2));

/** Gives, for a judged host, when its score peaked, what made it up and which neighbours held the attention. */
export function explainer(
  graph: DeviceGraph,
  scorer: Scorer,
  views: HostViews,
  judgement: Judgement,
): (host: number) => Explanation | null {
  const set = FEATURE_SETS[scorer.featureSet];
  const { scaled, inference, nodeScores, peakEdge, peakNode } = judgement;
  let edgesOfNode: Groups | undefined;

  /** Of the node's own features, or of the one conversation that set its score. */
  function features(node: number): Explanation['features'] {
    const edge = peakEdge[node];
    const [columns, scaler, actuals, expectations, first] =
      edge < 0
        ? [set.features, scorer.scaler.nodes, scaled.features, inference.expected, node * scaled.width]
        : [
            set.edgeFeatures.slice(0, scaled.judgedEdgeWidth),
            scorer.scaler.edges,
            scaled.edgeFeatures,
            inference.expectedEdges!,
            edge * scaled.edgeWidth,
          ];
    const shareOf = (column: number): number => {
      const [actual, expected] = [actuals[first + column], expectations[first + column]];
      const error = edge < 0 ? squaredError(set, column, actual, expected) : squaredEdgeError(actual, expected);
      return error === 0 ? 0 : rounded(error / nodeScores[node] ** 2);
    };
    const inUnits = (values: Float32Array, column: number): number => {
      const unscaled = unscale(scaler, column, values[first + column]);
      return rounded(Math.max(0, edge < 0 ? set.toUnits(unscaled, column) : Math.expm1(unscaled)));
    };
    const toRange = edge >= 0 && graph.hosts.gatherings.has(views.peer[edge]);
    return columns
      .map((_, column) => ({ column, share: shareOf(column) }))
      .filter(({ share }) => share >= LEAST_SHARE)
      .sort((a, b) => b.share - a.share)
      .slice(0, MOST_FEATURES)
      .map(({ column, share }) => {
        const { name, label, unit } = columns[column];
        return {
          ...{ name, label: toRange ? label.replace('one peer', 'silent addresses') : label, unit },
          observed: inUnits(actuals, column),
          expected: inUnits(expectations, column),
          share,
        };
      });
  }

  function neighbours(node: number): Explanation['neighbours'] {
    const { attention } = inference;
    if (!attention) return [];
    const heads = attention.length / scaled.target.length;
    const ofPeer = new Map<number, number>();
    edgesOfNode ??= groupRows(scaled.target, scaled.target.length, scaled.nodes);
    for (const edge of rowsOf(edgesOfNode, node)) {
      const peer = views.peer[edge];
      if (peer < 0 || peer === views.host[node]) continue;
      const sum = attention.subarray(edge * heads, (edge + 1) * heads).reduce((a, b) => a + b);
      ofPeer.set(peer, (ofPeer.get(peer) ?? 0) + sum / heads);
    }
    const strongest = [...ofPeer].sort((a, b) => b[1] - a[1]).slice(0, MOST_NEIGHBOURS);
    return strongest.map(([peer, share]) => ({ host: hostId(graph, peer), attention: rounded(share) }));
  }

  function series(host: number): Explanation['series'] {
    const whole = views.wholeNode[host];
    const nodes: number[] = [];
    for (let node = whole + 1; views.host[node] === host; node++) nodes.push(node);
    return (nodes.length > 0 ? nodes : [whole]).map((node) => ({
      time: views.start[node],
      score: rounded(nodeScores[node]),
    }));
  }

  return (host) => {
    const node = peakNode[host];
    if (node < 0) return null;
    const peak = { start: views.start[node], end: views.end[node] };
    return { peak, features: features(node), neighbours: neighbours(node), series: series(host) };
  };
}
