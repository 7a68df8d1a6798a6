// Indexes over an analysis, each built when first needed and dropped with the result.
import { isIP } from 'node:net';
import type { Host } from '../../shared/analysis.ts';
import type { HostRef } from '../../shared/queries.ts';
import { inNetwork, parseNetwork } from '../decode/address.ts';
import { hostAt, hostIdAt } from '../results/host-at.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { standInKind } from '../traffic/stand-ins.ts';

export function perResult<Value>(compute: (result: AnalysisResult) => Value): (result: AnalysisResult) => Value {
  const values = new WeakMap<AnalysisResult, Value>();
  return (result) => {
    if (!values.has(result)) values.set(result, compute(result));
    return values.get(result)!;
  };
}

/** Keeps the values of the few keys that were used last. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  get(key: string, compute: () => Value): Value {
    const value = this.values.get(key) ?? compute();
    this.values.delete(key);
    this.values.set(key, value);
    if (this.values.size > this.size) this.values.delete(this.values.keys().next().value!);
    return value;
  }
}

export const hostCount = (result: AnalysisResult): number => result.tables.hosts.kind.length;
export const flowCount = (result: AnalysisResult): number => result.tables.flows.link.length;

/** The hosts that have a detailed record, by id. */
export const detailedHosts = perResult(({ analysis, tables }) => {
  const hosts = new Map<string, { row: number; host: Host }>();
  tables.hosts.detail.forEach((detail, row) => {
    if (detail >= 0) hosts.set(analysis.hosts[detail].id, { row, host: analysis.hosts[detail] });
  });
  return hosts;
});

/** -1 where the analysis has no such host. */
export function rowOfHost(result: AnalysisResult, id: string): number {
  const detailed = detailedHosts(result).get(id);
  if (detailed) return detailed.row;
  const { hosts, addresses } = result.tables;
  if (!isIP(id))
    return hosts.address.findIndex(
      (address, row) => standInKind(addresses.words, address * 4) > 0 && hostIdAt(result, row) === id,
    );
  const network = parseNetwork(id);
  return hosts.address.findIndex(
    (address, row) => hosts.detail[row] < 0 && inNetwork(network, addresses.words, address * 4),
  );
}

export const rowsOfHosts = (result: AnalysisResult, ids: string[]): number[] =>
  ids.map((id) => rowOfHost(result, id)).filter((row) => row >= 0);

export function refOf({ id, kind, label, names, roles }: Host): HostRef {
  return { id, kind, label, name: names[0]?.name ?? null, role: roles[0]?.role ?? null };
}

export const refAt = (result: AnalysisResult, row: number): HostRef => refOf(hostAt(result, row));

/** The links of a host, in either direction. */
export const linksByHost = perResult((result) => {
  const { source, target } = result.tables.links;
  const starts = new Uint32Array(hostCount(result) + 1);
  for (const ends of [source, target]) for (const host of ends) starts[host + 1]++;
  for (let host = 1; host < starts.length; host++) starts[host] += starts[host - 1];
  const next = starts.slice();
  const links = new Uint32Array(source.length * 2);
  for (const ends of [source, target]) ends.forEach((host, link) => (links[next[host]++] = link));
  return (host: number): Uint32Array => links.subarray(starts[host], starts[host + 1]);
});

export function otherEnd({ tables: { links } }: AnalysisResult, link: number, host: number): number {
  return links.source[link] === host ? links.target[link] : links.source[link];
}

export const peerCounts = perResult((result) => {
  const linksOf = linksByHost(result);
  const countedFor = new Int32Array(hostCount(result)).fill(-1);
  return new Uint32Array(hostCount(result)).map((_, host) => {
    let peers = 0;
    for (const link of linksOf(host)) {
      const peer = otherEnd(result, link, host);
      if (countedFor[peer] !== host) peers++;
      countedFor[peer] = host;
    }
    return peers;
  });
});
