// The paper's own experiment: Algorithm 1 fitted to each attacked capture, and judged on its addresses.
import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import type { LabTable } from '../../shared/lab.ts';
import { fitToCapture } from '../model/paper-mode.ts';
import { withSpread } from './cells.ts';
import { auc, mean, metricsOf, quantile, type Scores } from './metrics.ts';
import { isBenign, type Sample } from './sample.ts';
import { onFolds, type Bench } from './trials.ts';

async function measure(
  { graph, attackers }: Sample,
  seed: number,
  { epochs, signal }: Bench,
): Promise<Record<'counts' | 'figures' | 'losses', number[]>> {
  const { views, judgement, threshold, parts } = await fitToCapture(graph, { seed, epochs, signal });
  const { nodeScores, scaled } = judgement;
  const guilty = new Set(attackers.flat());
  const scoresOf = (nodes: Iterable<number>): Scores => {
    const scores: Scores = { attacks: [], bystanders: [] };
    for (const node of nodes) scores[guilty.has(views.host[node]) ? 'attacks' : 'bystanders'].push(nodeScores[node]);
    return scores;
  };
  const all = scoresOf(nodeScores.keys());
  const losses = Object.values(parts).map((nodes) => mean(nodes.map((node) => nodeScores[node] ** 2 / scaled.width)));
  return {
    counts: [nodeScores.length, all.attacks.length],
    figures: [auc(all), metricsOf(all, threshold).f1, auc(scoresOf(parts.test))],
    losses,
  };
}

export async function paperModeTable(samples: Sample[], bench: Bench): Promise<LabTable> {
  const attacked = samples.filter((sample) => !isBenign(sample) && sample.bystanders.length > 0);
  const rows: string[][] = [];
  const refusals: string[] = [];
  for (const [index, sample] of attacked.entries()) {
    const stage = { stage: `Paper mode: ${sample.label.name}`, index, count: attacked.length };
    const runs = await onFolds(bench, stage, ({ seed }) => measure(sample, seed, bench)).catch((error) => {
      // One capture that paper mode refuses must not cost the whole evaluation.
      if (!(error instanceof InputError)) throw error;
      refusals.push(` ${sample.label.name} is left out. ${error.message}`);
    });
    if (!runs) continue;
    const cells = [
      ...runs[0].figures.map((_, at) => withSpread(runs.map(({ figures }) => figures[at]))),
      // An address far beyond the training part's range makes one seed's loss enormous.
      ...runs[0].losses
        .map((_, at) =>
          quantile(
            runs.map(({ losses }) => losses[at]),
            0.5,
          ),
        )
        .map((loss) => (Number.isNaN(loss) ? '' : loss.toExponential(1))),
    ];
    rows.push([sample.label.name, ...runs[0].counts.map(formatCount), ...cells]);
  }
  return {
    id: 'paper-mode',
    title: "The paper's recipe, fitted to each attacked capture",
    note: `For captures with bystanders. As in the paper's Table 9, every IP address counts: the attackers' and the forged ones against all others. The test part is 15% of them, and often holds no attacker. Losses are medians.${refusals.join('')}`,
    header: [
      'Capture',
      'Addresses',
      'Attacking',
      'AUC',
      'F1',
      'Test AUC',
      'Training loss',
      'Validation loss',
      'Test loss',
    ],
    rows,
  };
}
