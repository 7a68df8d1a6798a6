// Labelled captures, as the model sees them.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { HostViews } from '../../src/engine/graph/features/feature-set.ts';
import { readGraph } from '../../src/engine/jobs/read-graph.ts';
import type { Parties } from '../../src/engine/lab/labels.ts';
import { labelGraph, type LabelledGraph } from '../../src/engine/lab/sample.ts';
import { labelledScenarios } from '../generator/labelled-set.ts';
import { writeScenario, type Scenario } from '../generator/scenario.ts';
import { SITES, type SiteName } from '../generator/sites.ts';
import { readOneSided } from './one-sided.ts';

export const GENERATED = 'generated';
/** Of each generated site, a capture of each length is trained on. Tests use other seeds. */
const TRAINING_SECONDS = [600, 100, 300];
const FIRST_TRAINING_SEED = 101;

interface Label extends Parties {
  file: string;
  sha256?: string;
  credit: string;
  licence: string;
}

export interface Sample extends LabelledGraph {
  label: Label;
  /** The publisher whose network it was taken on, which begins the file's name. */
  network: string;
  /** Of a real capture: the same without its answers. */
  oneSided?: LabelledGraph;
}

async function readSample(label: Label, folder: string): Promise<Sample> {
  const { graph } = await readGraph([join(folder, label.file)]);
  return { ...labelGraph(graph, label), label, network: basename(label.file).split('-')[0] };
}

async function readCorpus(labelsPath: string): Promise<Sample[]> {
  const folder = dirname(labelsPath);
  const samples: Sample[] = [];
  for (const label of JSON.parse(readFileSync(labelsPath, 'utf8')) as Label[]) {
    const oneSided = labelGraph(await readOneSided(join(folder, label.file)), label);
    samples.push({ ...(await readSample(label, folder)), oneSided });
  }
  return samples;
}

async function generateSamples(): Promise<Sample[]> {
  const benign = (Object.keys(SITES) as SiteName[]).flatMap((site) =>
    TRAINING_SECONDS.map((seconds, at): [string, Scenario] => [
      `${site}-${seconds}s`,
      { site, seconds, seed: FIRST_TRAINING_SEED + at },
    ]),
  );
  const attacks = labelledScenarios(1).filter(([, scenario]) => scenario.attacks);
  const folder = mkdtempSync(join(tmpdir(), 'gct-corpus-'));
  try {
    const samples: Sample[] = [];
    for (const [name, scenario] of [...benign, ...attacks]) {
      const label = writeScenario(join(folder, `${GENERATED}-${name}.pcap`), scenario);
      samples.push(await readSample({ ...label, credit: "This project's traffic generator", licence: 'MIT' }, folder));
    }
    return samples;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The labelled captures, and generated ones with and without attacks. */
export async function readAllSamples(labelsPath: string | undefined): Promise<Sample[]> {
  if (!labelsPath) throw new Error('Give the path of a labels file.');
  return [...(await readCorpus(labelsPath)), ...(await generateSamples())];
}

/** Benign, and not licensed for non-commercial use only. */
export const isForTraining = ({ label }: Sample): boolean =>
  label.attacks.length === 0 && !/\bNC\b/.test(label.licence);

/** Its servers are as busy as attackers. In the scales they would blunt every feature, so the model has to expect them. */
export const isCampus = ({ label }: Sample): boolean => label.file.startsWith(`${GENERATED}-campus`);

/** What a model learns from. One-sided copies teach it that a missing answer alone is no sign of an attack. */
export const trainingViews = (samples: Sample[]): HostViews[] =>
  samples.flatMap(({ views, oneSided }) => (oneSided ? [views, oneSided.views] : [views]));
