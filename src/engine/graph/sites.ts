// Which sites saw what, where the traffic comes from summaries that name them.
import type { Sites, Traffic } from '../traffic/traffic.ts';
import type { DeviceGraph } from './device-graph.ts';
import { rowsOf } from './groups.ts';

type Period = Pick<DeviceGraph, 'start' | 'end'>;

/** Counted from 1; 0 where there are no sites to tell apart. */
export const siteOfMac = ({ macs }: Traffic, mac: number): number => macs.keys[mac * 4 + 2];
export const siteOfAddress = ({ sites }: Traffic, address: number): number => sites?.ofAddress[address] ?? 0;

/** What follows an address or a MAC to say whose it is: "@plant". */
export const siteSuffix = ({ sites }: Traffic, site: number): string => (site > 0 ? `@${sites!.names[site - 1]}` : '');

function siteNumbers({ ofFlow }: Sites, lists: Iterable<number>[]): Set<number> {
  const seen = new Set<number>();
  for (const list of lists) for (const flow of list) seen.add(ofFlow[2 * flow]).add(ofFlow[2 * flow + 1]);
  return seen;
}

export function sitesOfFlows({ sites }: Traffic, ...lists: Iterable<number>[]): string[] {
  return sites ? [...siteNumbers(sites, lists)].sort((a, b) => a - b).map((site) => sites.names[site - 1]) : [];
}

/** Tests whether a flow was seen at one of the sites that saw these. */
export function seenWith({ sites }: Traffic, flows: number[]): ((flow: number) => boolean) | undefined {
  if (!sites) return undefined;
  const seen = siteNumbers(sites, [flows]);
  return (flow) => seen.has(sites.ofFlow[2 * flow]) || seen.has(sites.ofFlow[2 * flow + 1]);
}

const periods = new WeakMap<Sites, Period[]>();

/** The time that the capture covers where a flow was seen. Sites need not have captured at the same time. */
export function periodAround(graph: DeviceGraph, flow: number): Period {
  const { sites, flows } = graph.traffic;
  if (!sites) return graph;
  if (!periods.has(sites)) {
    const bySite = sites.names.map(() => ({ start: Infinity, end: 0 }));
    for (let half = 0; half < flows.count * 2; half++) {
      if (graph.flowLink[half >> 1] < 0) continue;
      const period = bySite[sites.ofFlow[half] - 1];
      period.start = Math.min(period.start, flows.start[half >> 1]);
      period.end = Math.max(period.end, flows.end[half >> 1]);
    }
    periods.set(sites, bySite);
  }
  return periods.get(sites)![sites.ofFlow[2 * flow] - 1];
}

export function secondsAround(graph: DeviceGraph, flow: number): number {
  const { start, end } = periodAround(graph, flow);
  return end - start;
}

/** 0 for an outside host, and where there are no sites to tell apart. */
export const homeOfHost = ({ traffic, hosts }: DeviceGraph, host: number): number =>
  siteOfMac(traffic, hosts.mac[host]) || siteOfAddress(traffic, hosts.address[host]);

/** A device's own site, or all those that saw an outside host. */
export function sitesOfHost(graph: DeviceGraph, host: number): string[] {
  const { traffic, hosts, flowsOfClient, flowsOfServer } = graph;
  const { sites } = traffic;
  if (!sites || sites.names.length === 1) return sites?.names ?? [];
  const own = homeOfHost(graph, host);
  if (own > 0 && !hosts.gatherings.has(host)) return [sites.names[own - 1]];
  return sitesOfFlows(traffic, rowsOf(flowsOfClient, host), rowsOf(flowsOfServer, host));
}
