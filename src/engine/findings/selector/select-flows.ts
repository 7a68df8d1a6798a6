// Describes a detector's flows as a selector, as narrowly as a readable filter allows.
import type { IpTerm, Selector } from '../../../shared/selector.ts';
import { formatAddress, formatNetwork, isIpv4 } from '../../decode/address.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { coveringNetwork } from '../../graph/crowds.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { rowsOf } from '../../graph/groups.ts';
import { macText } from '../../graph/hosts.ts';
import { Scope } from '../../graph/scope.ts';
import { echoPort, isIcmp } from '../../traffic/direction.ts';
import { ARP, CLIENT, SERVER, Trait } from '../../traffic/traffic.ts';
import { commonest, distinct, groupBy, openingHalf } from '../flows.ts';
import type { FrameCounter } from './count-frames.ts';

/** Longer lists give way to a prefix, or are left out. */
const LIST_LIMIT = 12;

export interface SelectOptions {
  /** The answers too. */
  bothWays?: boolean;
  synOnly?: boolean;
  /** Name the clients' ports, to tell a few connections from others to the same service. */
  clientPorts?: boolean;
  domain?: string;
}

export function selectFlows(
  graph: DeviceGraph,
  counter: FrameCounter,
  flowRows: number[],
  options: SelectOptions,
): Selector {
  const { flows, addresses, folds, paths } = graph.traffic;
  const isV4 = (flow: number): boolean => {
    const address = flows.address[2 * flow + CLIENT];
    const fold = graph.scopes[address] === Scope.Fold && folds.find((candidate) => candidate.address === address);
    return fold ? isIpv4(fold.first, 0) : isIpv4(addresses.keys, address * 4);
  };
  const kindOf = (flow: number): number =>
    flows.protocol[flow] === ARP
      ? -1 - paths.sourceMac[flows.path[2 * flow]]
      : flows.protocol[flow] * 2 + Number(isV4(flow));

  return [...groupBy(flowRows, kindOf)].map(([kind, rows]): Selector[number] => {
    if (kind >= 0) return ipTerm(graph, counter, rows, options);
    const listOf = (side: number): string[] | undefined =>
      describeAddresses(
        graph,
        rows.map((flow) => flows.address[2 * flow + side]),
      );
    return {
      kind: 'arp',
      senderMac: macText(graph.traffic, -1 - kind),
      senderAddresses: listOf(CLIENT),
      targetAddresses: listOf(SERVER),
    };
  });
}

function ipTerm(graph: DeviceGraph, counter: FrameCounter, rows: number[], options: SelectOptions): IpTerm {
  const { flows } = graph.traffic;
  const protocol = flows.protocol[rows[0]];
  const halves = rows.map((flow) => (options.bothWays ? 2 * flow + CLIENT : openingHalf(graph, flow)));
  const broad: IpTerm = {
    kind: 'ip',
    sources: describeAddresses(
      graph,
      halves.map((half) => flows.address[half]),
    ),
    destinations: describeAddresses(
      graph,
      halves.map((half) => flows.address[half ^ 1]),
    ),
    protocol,
    bothWays: options.bothWays,
  };
  if (rows.some((flow) => flows.traits[flow] & Trait.Tunnelled)) broad.tunnels = 'inside';
  else if (counter.hasTunnels && !isIcmp(protocol)) broad.tunnels = 'outside';
  if (!broad.sources && !broad.destinations) broad.destinations = [kindOfAll(graph, flows.address[halves[0] ^ 1])];
  if (!broad.sources) broad.exceptSources = bystanders(graph, rows);

  const isPlainName = options.domain !== undefined && /^[a-z0-9_-]+(\.[a-z0-9_-]+)+$/.test(options.domain);
  const hasSingleSources = broad.sources?.every((source) => !source.includes('/'));
  if (isPlainName && hasSingleSources && protocol === IpProtocol.Udp) {
    const ofDomain = { ...broad, domain: options.domain };
    // Wireshark reads DNS on port 53 alone, and sums by domain do not tell UDP from TCP.
    const isPlainDns = rows.every((flow) => flows.port[2 * flow + SERVER] === 53);
    if (isPlainDns && counter.count([{ ...broad, protocol: IpProtocol.Tcp, destinationPorts: [53] }]).frames === 0)
      return ofDomain;
  }

  const narrow = { ...broad };
  if (isIcmp(protocol))
    narrow.echoOnly = rows.every((flow) => flows.port[2 * flow + SERVER] === echoPort(protocol)) || undefined;
  else if (protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp) {
    const portsAt = (ends: number[]): number[] | undefined => {
      const isDropped = (half: number): boolean =>
        (half & 1) === CLIENT && (flows.traits[half >> 1] & Trait.Folded) !== 0;
      // Damaged frames scatter a few packets of a flood over other ports.
      const main = commonest(ends, (half) => flows.port[half]);
      if (main.share < 1 / LIST_LIMIT) return undefined;
      const ports = main.share >= 0.99 ? [main.value] : distinct(ends, (half) => flows.port[half]);
      const isService = ends.every((half) => half & 1);
      const isTelling = isService || options.clientPorts || (ports.length === 1 && ends.length > LIST_LIMIT);
      return isTelling && ports.length <= LIST_LIMIT && !ends.some(isDropped) ? ports.sort((a, b) => a - b) : undefined;
    };
    narrow.sourcePorts = portsAt(halves);
    narrow.destinationPorts = portsAt(halves.map((half) => half ^ 1));
    narrow.synOnly = (protocol === IpProtocol.Tcp && options.synOnly) || undefined;
  }
  const hasPortlessRows = rows.some((flow) => flows.traits[flow] & Trait.NoPorts);
  return hasPortlessRows || counter.meetsFragments(narrow) ? broad : narrow;
}

const kindOfAll = ({ traffic }: DeviceGraph, address: number): string =>
  isIpv4(traffic.addresses.keys, address * 4) ? '0.0.0.0/0' : '::/0';

function describeAddresses({ traffic, scopes }: DeviceGraph, addressRows: number[]): string[] | undefined {
  const rows = distinct(addressRows, (address) => address);
  if (rows.length <= LIST_LIMIT && rows.every((address) => scopes[address] !== Scope.Fold)) {
    return [...new Set(rows.map((address) => formatAddress(traffic.addresses.keys, address * 4)))].sort();
  }
  const network = coveringNetwork(traffic, rows);
  return network ? [formatNetwork(network)] : undefined;
}

/** Where a filter cannot list its sources, it leaves out those that held real conversations with the target. */
function bystanders(graph: DeviceGraph, rows: number[]): string[] | undefined {
  const { flows, addresses } = graph.traffic;
  const opening = openingHalf(graph, rows[0]);
  const target = graph.hosts.ofAddress[flows.address[opening ^ 1]];
  const family = isIpv4(addresses.keys, flows.address[opening ^ 1] * 4);
  const sources = new Uint8Array(addresses.count);
  for (const flow of rows) sources[flows.address[openingHalf(graph, flow)]] = 1;
  const ports = new Set(distinct(rows, (flow) => flows.port[2 * flow + SERVER]));
  const others = new Set<number>();
  for (const flow of rowsOf(graph.flowsOfServer, target)) {
    const client = flows.address[2 * flow + CLIENT];
    if (sources[client]) continue;
    const isAlike = flows.protocol[flow] === flows.protocol[rows[0]] && ports.has(flows.port[2 * flow + SERVER]);
    const isReal = graph.scopes[client] <= Scope.LinkLocal && isIpv4(addresses.keys, client * 4) === family;
    if (isAlike && isReal) others.add(client);
  }
  return others.size > 0 && others.size <= LIST_LIMIT ? describeAddresses(graph, [...others]) : undefined;
}
