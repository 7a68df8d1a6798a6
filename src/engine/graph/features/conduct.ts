// Features from what hosts say, rather than how much: their commands, and their claims to addresses.
import { describeOperation, isIndustrial } from '../../decode/application/operations.ts';
import { KeyIndex } from '../../traffic/key-index.ts';
import { Statement } from '../../traffic/traffic.ts';
import type { DeviceGraph } from '../device-graph.ts';
import { groupRows, type Groups } from '../groups.ts';
import { HostKind } from '../hosts.ts';
import { F } from './catalogue.ts';
import { Counters } from './counters.ts';

export const IS_INDUSTRIAL = Uint8Array.from({ length: 256 }, (_, application) => Number(isIndustrial(application)));

export class ControlTally {
  /** By host: the host that sends it control requests for longest, or -1 if it is no outstation. */
  readonly masterOf: Int32Array;
  /** The links of clients that come and go while a master polls. */
  private readonly rivals: Set<number>;
  private readonly graph: DeviceGraph;
  private readonly operationsOfFlow: Groups;
  /** By operation: a number for its protocol, function and unit together. */
  private readonly functionOf: Int32Array;
  /** Two a flow: its writes and its restarts. */
  private readonly commands: Float32Array;
  private readonly seen: Counters;
  private functions = 0;

  constructor(graph: DeviceGraph) {
    const { operations, flows } = graph.traffic;
    this.graph = graph;
    ({ masterOf: this.masterOf, rivals: this.rivals } = findMasters(graph));
    const functions = new KeyIndex();
    const effects: string[] = [];
    this.functionOf = new Int32Array(operations.count);
    this.commands = new Float32Array(2 * flows.count);
    for (let row = 0; row < operations.count; row++) {
      const flow = operations.flow[row];
      const application = flows.application[flow];
      const id = (this.functionOf[row] = functions.internWords(
        application,
        operations.code[row],
        operations.unit[row],
        0,
      ));
      const effect = (effects[id] ??= describeOperation(application, operations.code[row]).effect);
      if (effect === 'write') this.commands[2 * flow] += operations.requests[row];
      if (effect === 'restart') this.commands[2 * flow + 1] += operations.requests[row];
    }
    this.operationsOfFlow = groupRows(operations.flow, operations.count, flows.count);
    this.seen = new Counters(functions.count, 1);
  }

  beginPeer(): void {
    this.seen.clear();
    this.functions = 0;
  }

  add(host: Float64Array, flow: number, share: number, opens: boolean): void {
    host[F.controlWrites] += share * this.commands[2 * flow];
    host[F.controlDisruptions] += share * this.commands[2 * flow + 1];
    if (this.rivals.has(this.graph.flowLink[flow])) {
      host[F.rivalCommands] += share * (this.commands[2 * flow] + this.commands[2 * flow + 1]);
    }
    if (!opens) return;
    const { starts, rows } = this.operationsOfFlow;
    for (let at = starts[flow]; at < starts[flow + 1]; at++) {
      if (this.seen.add(this.functionOf[rows[at]], 0, 1) === 1) this.functions++;
    }
    host[F.controlFunctions] = Math.max(host[F.controlFunctions], this.functions);
  }
}

/** By time and not by requests, since an intruder that tries every address soon outnumbers the master. */
function findMasters({ traffic: { operations }, hosts, links, flowLink }: DeviceGraph): {
  masterOf: Int32Array;
  rivals: Set<number>;
} {
  const spans = new Map<number, { start: number; end: number }>();
  for (let row = 0; row < operations.count; row++) {
    const link = flowLink[operations.flow[row]];
    if (link < 0 || hosts.kind[links.server[link]] === HostKind.Group) continue;
    const span = spans.get(link);
    if (span) span.end = Math.max(span.end, operations.end[row]);
    else spans.set(link, { start: operations.start[row], end: operations.end[row] });
  }
  const lengths = [...spans].map(([link, { start, end }]) => [link, end - start]).sort((a, b) => b[1] - a[1]);
  const masterOf = new Int32Array(hosts.count).fill(-1);
  const longest = new Map<number, number>();
  const rivals = new Set<number>();
  for (const [link, seconds] of lengths) {
    const server = links.server[link];
    if (masterOf[server] < 0) {
      masterOf[server] = links.client[link];
      longest.set(server, seconds);
    } else if (seconds < longest.get(server)! / 2) rivals.add(link);
  }
  return { masterOf, rivals };
}

/** Whether the address most likely belongs behind another card than `mac`. */
export function isFalseClaim({ cards }: DeviceGraph, address: number, mac: number): boolean {
  const binding = cards.bindingOf[address];
  return mac !== 0 && binding >= 0 && cards.bindings.mac[binding] !== mac;
}

/** By host: the amounts, by column, of features that come from a card's statements. Those have no windows. */
export function statementFeatures(graph: DeviceGraph): Map<number, Map<number, number>> {
  const { statements } = graph.traffic;
  const columnOf = statementJudge(graph);
  const ofHost = new Map<number, Map<number, number>>();
  for (let row = 0; row < statements.count; row++) {
    const column = columnOf(row);
    if (column < 0) continue;
    const host = graph.hosts.ofMac[statements.mac[row]];
    const amounts = ofHost.get(host) ?? new Map<number, number>();
    ofHost.set(host, amounts.set(column, (amounts.get(column) ?? 0) + statements.packets[row]));
  }
  return ofHost;
}

/** Gives the feature that a statement counts towards, or -1. Must be asked about rows in order. */
function statementJudge(graph: DeviceGraph): (row: number) => number {
  const { kind, mac, address, value, count } = graph.traffic.statements;
  const { isRouter } = graph.cards;
  // A second server that names the same router is a failover partner.
  const routersOffered = new Set(
    value.subarray(0, count).filter((_, row) => kind[row] === Statement.DhcpOffer && isRouter[mac[row]]),
  );
  const firstPublisher = new Map<number, number>();
  return (row) => {
    switch (kind[row]) {
      case Statement.Neighbour:
        return isFalseClaim(graph, address[row], mac[row]) ? F.falseClaims : -1;
      case Statement.DhcpOffer:
        return routersOffered.size > 0 && !routersOffered.has(value[row]) ? F.rivalAnnouncements : -1;
      case Statement.Goose:
        if (!firstPublisher.has(value[row])) firstPublisher.set(value[row], mac[row]);
        return firstPublisher.get(value[row]) === mac[row] ? -1 : F.rivalAnnouncements;
      case Statement.GooseDisorder:
        return F.controlDisruptions;
      default:
        return -1;
    }
  };
}
