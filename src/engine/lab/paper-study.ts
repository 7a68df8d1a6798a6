// The paper's own experiment: Algorithm 1 fitted to each attacked capture, and judged on its addresses.
import { formatCount } from '../../shared/format.ts';
import type { LabTable } from '../../shared/lab.ts';
import { fitToCapture } from '../model/paper-mode.ts';
import { withSpread } from './cells.ts';
import { metricsOf, type Scores } from './metrics.ts';
import { isBenign, type Sample } from './sample.ts';
import { onFolds, type Bench } from './trials.ts';

export async function paperModeTable(samples: Sample[], bench: Bench): Promise<LabTable> {
  const attacked = samples.filter((sample) => !isBenign(sample) && sample.bystanders.length > 0);
  const rows: string[][] = [];
  for (const [index, { label, graph, attackers }] of attacked.entries()) {
    const guilty = new Set(attackers.flat());
    const stage = { stage: `Paper mode: ${label.name}`, index, count: attacked.length };
    const runs = await onFolds(bench, stage, async ({ seed }) => {
      const { views, judgement, threshold } = await fitToCapture(graph, {
        seed,
        epochs: bench.epochs,
        signal: bench.signal,
      });
      const scores: Scores = { attacks: [], bystanders: [] };
      judgement.nodeScores.forEach((score, node) =>
        scores[guilty.has(views.host[node]) ? 'attacks' : 'bystanders'].push(score),
      );
      return { scores, metrics: metricsOf(scores, threshold) };
    });
    const { attacks, bystanders } = runs[0].scores;
    const cell = (metric: 'auc' | 'f1'): string =>
      attacks.length > 0 ? withSpread(runs.map(({ metrics }) => metrics[metric])) : 'not measurable';
    rows.push([
      label.name,
      formatCount(attacks.length + bystanders.length),
      formatCount(attacks.length),
      cell('auc'),
      cell('f1'),
    ]);
  }
  return {
    id: 'paper-mode',
    title: "The paper's recipe, fitted to each attacked capture",
    note: "For captures with bystanders. As in the paper's Table 9, every IP address counts: the attackers' and the forged ones against all others.",
    header: ['Capture', 'Addresses', 'Attacking', 'AUC', 'F1'],
    rows,
  };
}
