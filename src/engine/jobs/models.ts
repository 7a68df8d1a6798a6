// The model library, and which of its models is active.
import { basename, extname } from 'node:path';
import { explainFailure } from '../failure.ts';
import { modelNames, removeModel, resolveModel, saveModel, SHIPPED_NAME } from '../model/library.ts';
import { readModel, writeModel } from '../model/model-file.ts';
import type { Model, ModelCard } from '../model/model.ts';
import { readSettings, updateSettings } from '../store/settings-file.ts';

export interface ModelSummary {
  name: string;
  architecture: string;
  featureSet: string;
  parameters: number;
  threshold: number;
  card: ModelCard;
  /** How much a site baseline remembers. */
  site: { devices: number; conversations: number; commands: number } | null;
}

/** A file that cannot be used is listed with its problem, so that it can be deleted. */
export type ModelListing = { name: string; active: boolean } & (ModelSummary | { problem: string });

export function summariseModel({ name, network, featureSet, threshold, card, site }: Model): ModelSummary {
  return {
    name,
    architecture: network.architecture,
    featureSet,
    parameters: Object.values(network.weights).reduce((sum, values) => sum + values.length, 0),
    threshold,
    card,
    site: site && {
      devices: site.devices.length,
      conversations: site.conversations.length,
      commands: site.commands.length,
    },
  };
}

export async function listModels(): Promise<ModelListing[]> {
  const active = readSettings().activeModel ?? SHIPPED_NAME;
  return Promise.all(
    [...new Set([...modelNames(), active])].map(async (name) => {
      const listing = { name, active: name === active };
      try {
        return { ...summariseModel((await readModel(resolveModel(name))).model), ...listing };
      } catch (error) {
        return { ...listing, problem: explainFailure(error).message };
      }
    }),
  );
}

export async function useModel(name: string): Promise<void> {
  await readModel(resolveModel(name));
  updateSettings({ activeModel: name === SHIPPED_NAME ? null : name });
}

export async function exportModel(name: string, path: string): Promise<void> {
  await writeModel(path, (await readModel(resolveModel(name))).model);
}

/** The model takes the file's name unless given another. */
export async function importModel(
  path: string,
  { name = basename(path, extname(path)), replace = false } = {},
): Promise<ModelSummary> {
  const model = { ...(await readModel(path)).model, name };
  await saveModel(model, replace);
  return summariseModel(model);
}

/** Gives whether it was the active one, whose place the shipped model then takes. */
export function deleteModel(name: string): boolean {
  const wasActive = readSettings().activeModel === name;
  removeModel(name);
  if (wasActive) updateSettings({ activeModel: null });
  return wasActive;
}
