// The library, as the app shows it.
import { basename, extname } from 'node:path';
import { formatCount, formatNumber, plural } from '../../shared/format.ts';
import { PAPER_MODELS, type Library, type LibraryEntry } from '../../shared/lab.ts';
import { architectureNamed } from '../model/architectures/index.ts';
import { modelNames, SHIPPED_NAME } from '../model/library.ts';
import { importModel, listModels, type ModelSummary } from './models.ts';

function factsOf({ architecture, featureSet, parameters, threshold, card, site }: ModelSummary): LibraryEntry['facts'] {
  const features = featureSet === 'paper' ? ", on the paper's four features" : '';
  const facts: LibraryEntry['facts'] = [
    ['Architecture', `${architectureNamed(architecture).label}${features}, ${plural(parameters, 'parameter')}`],
    ['Trained', `${card.created.slice(0, 10)}, ${card.basedOn ? `from "${card.basedOn}"` : 'from scratch'}`],
    ['Learnt from', `${plural(card.hosts, 'host')} in ${plural(card.data.length, 'capture')}`],
    ['Threshold', formatNumber(threshold)],
  ];
  if (!site) return facts;
  const links = `${plural(site.conversations, 'conversation')}, ${formatCount(site.commands)} control functions`;
  return [...facts, ['Site baseline', `${plural(site.devices, 'device')}, ${links}`]];
}

export async function describeLibrary(): Promise<Library> {
  return {
    models: (await listModels()).map((model) => ({
      name: model.name,
      active: model.active,
      shipped: model.name === SHIPPED_NAME,
      ...('problem' in model
        ? { facts: [], notes: [], problem: model.problem }
        : { facts: factsOf(model), notes: model.card.notes, problem: null }),
    })),
    architectures: PAPER_MODELS.map((value) => {
      const { label, pretraining } = architectureNamed(value);
      return { value, label, canPretrain: pretraining?.epochs === 0 };
    }),
  };
}

/** Named after its file, with a number if that is taken, so that an import never replaces a model. */
export async function importUnderFreeName(path: string): Promise<string> {
  const words = basename(path, extname(path)).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*/gu) ?? ['imported'];
  const stem = [...words.join(' ')].slice(0, 44).join('').trim();
  const taken = new Set(modelNames().map((name) => name.toLowerCase()));
  let name = stem;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem} ${copy}`;
  await importModel(path, { name });
  return name;
}
