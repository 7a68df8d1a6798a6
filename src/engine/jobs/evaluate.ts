// Measures the paper's tables on labelled captures.
import type { JobContext } from '../../shared/job.ts';
import { LAB_DEFAULTS, type Evaluation, type LabOptions, type LabTable, type Study } from '../../shared/lab.ts';
import { enterBaselines, enterModels, resultOf, verdictOn } from '../lab/contest.ts';
import { dataTables } from '../lab/data-tables.ts';
import { saveEvaluation } from '../lab/history.ts';
import { mistakesByDistance, mistakesByKind } from '../lab/mistakes.ts';
import { modelTables } from '../lab/model-tables.ts';
import { paperModeTable } from '../lab/paper-study.ts';
import { robustnessTables } from '../lab/robustness.ts';
import { variantTables } from '../lab/variants.ts';
import { architectureNamed } from '../model/architectures/index.ts';
import { startFullBackend } from '../model/backend.ts';
import { readDataSet, readLossy, type DataSetRequest } from './read-data-set.ts';

export type EvaluateRequest = DataSetRequest & LabOptions;

/** Stores the result in the data folder, at `path`. It changes no model. */
export async function evaluate(
  request: EvaluateRequest,
  context: JobContext = {},
): Promise<{ evaluation: Evaluation; path: string }> {
  const options = Object.fromEntries(
    Object.entries(LAB_DEFAULTS).map(([name, fallback]) => [name, request[name as keyof LabOptions] ?? fallback]),
  ) as Required<LabOptions>;
  const architectures = [...new Set(options.architectures)];
  architectures.forEach(architectureNamed);
  const seeds = Array.from({ length: options.seeds }, (_, at) => at + 1);
  const { source, samples, splits, folds, warnings } = await readDataSet(request, seeds, context);

  const backend = await startFullBackend();
  const bench = { ...context, folds, epochs: options.epochs, percentile: options.percentile };
  const models = await enterModels(architectures, bench);
  const baselines = enterBaselines(bench);

  const studies: Record<Study, () => Promise<LabTable[]>> = {
    sweeps: () => variantTables('sweeps', bench),
    ablations: () => variantTables('ablations', bench),
    robustness: () => robustnessTables(models, bench, (sample, share) => readLossy(sample, share, context.signal)),
    mistakes: async () => [mistakesByKind(models[0]), mistakesByDistance([...models, ...baselines], 'mistakes')],
    'paper-mode': async () => [await paperModeTable(samples, bench)],
  };
  const tables = [...dataTables(folds[0]), ...modelTables(models, baselines, options.percentile)];
  for (const study of new Set(options.studies)) tables.push(...(await studies[study]()));

  const evaluation = {
    created: new Date().toISOString(),
    source,
    backend,
    options: { ...options, seeds: folds.length },
    verdict: verdictOn([...models, ...baselines]),
    warnings,
    models: models.map(resultOf),
    baselines: baselines.map(resultOf),
    tables,
    splits,
  };
  context.signal?.throwIfAborted();
  return { evaluation, path: await saveEvaluation(evaluation) };
}
