// A labelled capture, as the model sees it.
import type { Health } from '../../shared/analysis.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import { rowsOf } from '../graph/groups.ts';
import { HostKind, macText } from '../graph/hosts.ts';
import { addressText } from '../traffic/stand-ins.ts';
import type { Label, Parties } from './labels.ts';

export interface LabelledGraph {
  graph: DeviceGraph;
  featureSet: FeatureSetName;
  views: HostViews;
  /** For each attack, the hosts that did it. */
  attackers: number[][];
  bystanders: number[];
}

export interface Sample extends LabelledGraph {
  label: Label;
  /** The SHA-256 of each of its files, sorted. */
  hashes: string[];
  frames: Health['frames'];
}

export const isBenign = ({ label }: { label: Parties }): boolean => label.attacks.length === 0;

/** Finds the hosts that the labels name. Victims are neither attackers nor bystanders. */
export function labelGraph(graph: DeviceGraph, { attacks, bystanders }: Parties): LabelledGraph {
  const views = FEATURE_SETS.behaviour.extract(graph);
  const hosts = Array.from({ length: graph.hosts.count }, (_, host) => host);
  const known = hosts.map((host) => namesOf(graph, host));
  const named = (names: (string | null | undefined)[]): number[] => {
    const wanted = new Set(names);
    return hosts.filter((host) => known[host].some((name) => wanted.has(name)));
  };
  const crowds = hosts.filter((host) => graph.hosts.kind[host] === HostKind.Crowd);
  const attackers = attacks.map(({ attackers, sender, crowd }) => [
    ...named([...attackers, sender]),
    ...(crowd ? crowds : []),
  ]);
  const involved = new Set([...attackers.flat(), ...named(attacks.flatMap(({ victims }) => victims))]);
  const innocent = bystanders ? named(bystanders) : hosts.filter((host) => views.judged[views.wholeNode[host]]);
  return {
    graph,
    featureSet: 'behaviour',
    views,
    attackers,
    bystanders: innocent.filter((host) => !involved.has(host)),
  };
}

function namesOf({ hosts, traffic }: DeviceGraph, host: number): string[] {
  if (hosts.gatherings.has(host)) return [];
  const addresses = Array.from(rowsOf(hosts.addresses, host), (address) =>
    addressText(traffic.addresses.keys, address),
  );
  return hosts.mac[host] ? [...addresses, macText(traffic, hosts.mac[host])] : addresses;
}

export const withFeatureSet = (sample: Sample, featureSet: FeatureSetName): Sample =>
  featureSet === sample.featureSet
    ? sample
    : { ...sample, featureSet, views: FEATURE_SETS[featureSet].extract(sample.graph) };

export function withFeatures(sample: Sample, change: (value: number, column: number) => number): Sample {
  const { batch } = sample.views;
  const features = batch.features.map((value, at) => change(value, at % batch.width));
  return { ...sample, views: { ...sample.views, batch: { ...batch, features } } };
}

/** For each feature, its values in the judged nodes. */
export function featureColumns(samples: Sample[]): number[][] {
  const columns = Array.from({ length: samples[0]?.views.batch.width ?? 0 }, (): number[] => []);
  for (const { batch, judged } of samples.map(({ views }) => views)) {
    batch.features.forEach((value, at) => {
      if (judged[Math.floor(at / batch.width)]) columns[at % batch.width].push(value);
    });
  }
  return columns;
}
