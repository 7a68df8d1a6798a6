// From labels to samples and splits.
import { resolve } from 'node:path';
import { InputError } from '../../shared/errors.ts';
import { formatList } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import { SPLITS, type LabOptions, type Split } from '../../shared/lab.ts';
import { readPackets } from '../decode/read-packets.ts';
import { buildDeviceGraph, type NetworkOptions } from '../graph/device-graph.ts';
import { healthOf } from '../graph/health.ts';
import { labelsFromCases } from '../lab/case-labels.ts';
import { readLabels, type Label } from '../lab/labels.ts';
import { isBenign, labelGraph, withFeatureSet, type Sample } from '../lab/sample.ts';
import { drawSplit, foldOf, readSplits, type Fold } from '../lab/splits.ts';
import { seededRandom } from '../model/random.ts';
import { withStore } from '../store/index.ts';
import { readPreferences } from '../store/preferences.ts';
import { TrafficRecorder } from '../traffic/traffic-recorder.ts';
import { readGraph } from './read-graph.ts';

export interface DataSetRequest extends Pick<LabOptions, 'splitBy' | 'prune' | 'features'> {
  /** A labels file; null takes the verdicts in the case log. */
  labels: string | null;
  /** A file with splits to use again, in place of drawing them. */
  splits?: string;
}

export interface DataSet {
  source: string;
  samples: Sample[];
  splits: Split[];
  folds: Fold[];
  warnings: string[];
}

async function networkOptions(): Promise<NetworkOptions> {
  const { localNetworks, gateways } = (await readPreferences()).settings;
  return { localNetworks, gateways };
}

/** The same sample, had this share of its packets been lost at random. */
export async function readLossy(sample: Sample, share: number, signal?: AbortSignal): Promise<Sample> {
  const { uniform } = seededRandom(1);
  const recorder = new TrafficRecorder();
  await readPackets(sample.label.paths, (packet) => void (uniform() >= share && recorder.add(packet)), { signal });
  const graph = buildDeviceGraph(recorder.traffic, await networkOptions());
  return withFeatureSet({ ...sample, ...labelGraph(graph, sample.label) }, sample.featureSet);
}

async function readSample(label: Label, signal?: AbortSignal): Promise<Sample> {
  const { graph, reading } = await readGraph(label.paths, { hash: true, signal, ...(await networkOptions()) });
  const { frames, unanalysable } = healthOf(graph, reading);
  if (unanalysable) throw new InputError(`${label.name}: ${unanalysable}`);
  const hashes = reading.capture.files.map(({ sha256 }) => sha256).sort();
  return { ...labelGraph(graph, label), label, hashes, frames };
}

function checkClasses(labels: Label[], source: string): void {
  const benign = labels.filter((label) => isBenign({ label })).length;
  if (benign > 0 && benign < labels.length) return;
  const lack =
    labels.length === 0
      ? 'no labelled capture'
      : benign > 0
        ? 'only one class: no attack'
        : 'only one class: no benign capture';
  throw new InputError(
    `There is ${lack} in ${source}. A data set takes benign captures to learn from, and attacks to find.`,
  );
}

export async function readDataSet(
  { labels: path, splits: splitsPath, splitBy = 'capture', prune = false, features = 'behaviour' }: DataSetRequest,
  seeds: number[],
  { signal, onProgress }: JobContext,
): Promise<DataSet> {
  const source = path === null ? 'the case log' : resolve(path);
  const { labels, warnings } =
    path === null ? await withStore(labelsFromCases) : { labels: readLabels(path), warnings: [] as string[] };
  checkClasses(labels, source);
  const saved = splitsPath === undefined ? undefined : readSplits(splitsPath);

  const samples: Sample[] = [];
  for (const label of labels) {
    onProgress?.({ stage: 'Reading captures', done: samples.length, total: labels.length, unit: 'steps' });
    const sample = await readSample(label, signal);
    if (!label.hashes.every((hash) => sample.hashes.includes(hash))) {
      throw new InputError(`${label.name} is not the capture that was labelled: its SHA-256 differs.`);
    }
    sample.attackers.forEach((hosts, at) => {
      if (hosts.length === 0)
        warnings.push(
          `${label.name} has no source of its ${label.attacks[at].type} attack, which every model therefore misses.`,
        );
    });
    if (label.bystanders?.length && sample.bystanders.length === 0)
      warnings.push(`${label.name} has none of its bystanders, apart from attackers and victims.`);
    samples.push(withFeatureSet(sample, features));
  }
  const splits = saved ?? seeds.map((seed) => drawSplit(samples, seed, splitBy));
  const placed = new Set(splits.flatMap((split) => SPLITS.flatMap((part) => split[part])));
  const unplaced = labels.map(({ name }) => name).filter((name) => !placed.has(name));
  if (unplaced.length > 0) warnings.push(`The saved splits leave out ${formatList(unplaced, 3)}.`);
  return { source, samples, splits, folds: splits.map((split) => foldOf(samples, split, prune)), warnings };
}
