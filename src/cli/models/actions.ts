import { existsSync } from 'node:fs';
import {
  deleteModel,
  exportModel,
  importModel,
  listModels,
  summariseModel,
  useModel,
  type ModelSummary,
} from '../../engine/jobs/models.ts';
import type { MergeRequest, UpdateRequest } from '../../engine/jobs/federate.ts';
import type { TrainRequest } from '../../engine/jobs/train-model.ts';
import { InputError } from '../../shared/errors.ts';
import { formatNumber, plural } from '../../shared/format.ts';
import { withProgress } from '../progress.ts';
import { answer, printColumns, type OutputOptions } from '../subcommands.ts';
import { printJson, warn } from '../terminal.ts';

type AddOptions = OutputOptions & { use?: boolean; replace?: boolean };
type TrainOptions = AddOptions &
  Omit<TrainRequest, 'captures' | 'featureSet'> & { fromScratch?: boolean; features?: TrainRequest['featureSet'] };

const describeSite = ({ site }: ModelSummary): string =>
  site
    ? `${plural(site.devices, 'device')}, ${plural(site.conversations, 'conversation')}, ${plural(site.commands, 'control function')}`
    : '';

/** Gives the line that says whether the new model is active. */
async function useIfAsked(name: string, { use }: AddOptions): Promise<string> {
  if (!use) return `To score with it: gct model use "${name}"`;
  await useModel(name);
  return 'It is now the active model.';
}

function checkOutput(output: string, replace = false): void {
  if (existsSync(output) && !replace) throw new InputError(`${output} exists. Choose another file, or add --replace.`);
}

export async function train(captures: string[], options: TrainOptions): Promise<void> {
  const { trainModel } = await import('../../engine/jobs/train-model.ts');
  const request = {
    ...options,
    captures,
    from: options.fromScratch ? null : options.from,
    featureSet: options.features,
  };
  const { model, warnings } = await withProgress((context) => trainModel(request, context));
  warnings.forEach(warn);
  const summary = summariseModel(model);
  answer(
    options,
    { ...summary, warnings },
    `Trained "${model.name}" on ${plural(model.card.hosts, 'host')}; its threshold is ${formatNumber(model.threshold)}.`,
    `It remembers ${describeSite(summary)}.`,
    await useIfAsked(model.name, options),
  );
}

export async function update(
  captures: string[],
  options: AddOptions & Omit<UpdateRequest, 'captures'> & { survey?: boolean },
): Promise<void> {
  const { exportUpdate } = await import('../../engine/jobs/federate.ts');
  checkOutput(options.output, options.replace);
  const request = { ...options, captures, from: options.survey ? null : options.from };
  const { update: written, warnings } = await withProgress((context) => exportUpdate(request, context));
  warnings.forEach(warn);
  const { kind, site, hosts, views } = written;
  const from = written.kind === 'update' ? written.base.name : null;
  answer(
    options,
    { kind, site, hosts, views, from, path: options.output, warnings },
    `Wrote the ${kind} of "${site}" to ${options.output}: ${plural(hosts, 'host')}${from ? `, trained from "${from}"` : ''}.`,
  );
}

export async function merge(files: string[], options: AddOptions & Omit<MergeRequest, 'files'>): Promise<void> {
  const { mergeRound } = await import('../../engine/jobs/federate.ts');
  const model = await mergeRound({ ...options, files });
  const { data, hosts, federation } = model.card;
  answer(
    options,
    summariseModel(model),
    `Merged ${plural(data.length, 'site')} with ${plural(hosts, 'host')} into "${model.name}", round ${federation!.round}.`,
    federation!.round > 0
      ? `Its threshold is ${formatNumber(model.threshold)}.`
      : 'It is untrained until a round of updates is merged.',
    await useIfAsked(model.name, options),
  );
}

export async function list({ json }: OutputOptions): Promise<void> {
  const models = await listModels();
  if (json) return printJson(models);
  const rows = models.map((model) => [
    `${model.active ? '*' : ' '} ${model.name}`,
    ...('problem' in model
      ? ['', '', '', '', model.problem]
      : [
          model.architecture,
          model.featureSet,
          formatNumber(model.threshold),
          model.card.created.slice(0, 10),
          describeSite(model),
        ]),
  ]);
  printColumns([['  Name', 'Architecture', 'Features', 'Threshold', 'Trained', 'Site'], ...rows], { header: true });
}

export async function use(name: string, options: OutputOptions): Promise<void> {
  await useModel(name);
  answer(options, { active: name }, `"${name}" is now the active model.`);
}

export async function exportTo(name: string, options: AddOptions & { output: string }): Promise<void> {
  const { output, replace } = options;
  checkOutput(output, replace);
  await exportModel(name, output);
  answer(options, { name, path: output }, `Wrote "${name}" to ${output}.`);
}

export async function importFrom(file: string, options: AddOptions & { name?: string }): Promise<void> {
  const summary = await importModel(file, options);
  answer(options, summary, `Imported "${summary.name}".`, await useIfAsked(summary.name, options));
}

export async function remove(name: string, options: OutputOptions): Promise<void> {
  const wasActive = deleteModel(name);
  answer(options, { name, wasActive }, `Deleted "${name}".${wasActive ? ' The shipped model is active again.' : ''}`);
}
