// Features from what hosts say, rather than how much: their commands, and their claims to addresses.
import { describeOperation, isIndustrial } from '../../decode/application/operations.ts';
import { KeyIndex } from '../../traffic/key-index.ts';
import { Statement, type Traffic } from '../../traffic/traffic.ts';
import type { DeviceGraph } from '../device-graph.ts';
import { groupRows, type Groups } from '../groups.ts';
import { F } from './catalogue.ts';
import { Counters } from './counters.ts';

export const IS_INDUSTRIAL = Uint8Array.from({ length: 256 }, (_, application) => Number(isIndustrial(application)));

export class ControlTally {
  private readonly operationsOfFlow: Groups;
  /** By operation: a number for its protocol, function and unit together. */
  private readonly functionOf: Int32Array;
  /** Two a flow: its writes and its restarts. */
  private readonly commands: Float32Array;
  private readonly seen: Counters;
  private functions = 0;

  constructor({ operations, flows }: Traffic) {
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
    if (!opens) return;
    const { starts, rows } = this.operationsOfFlow;
    for (let at = starts[flow]; at < starts[flow + 1]; at++) {
      if (this.seen.add(this.functionOf[rows[at]], 0, 1) === 1) this.functions++;
    }
    host[F.controlFunctions] = Math.max(host[F.controlFunctions], this.functions);
  }
}

/** Whether the address most likely belongs behind another card than `mac`. */
export function isFalseClaim({ cards }: DeviceGraph, address: number, mac: number): boolean {
  const binding = cards.bindingOf[address];
  return mac !== 0 && binding >= 0 && cards.bindings.mac[binding] !== mac;
}

/** By host: features that come from a card's statements, which have no windows. Each is a column and an amount. */
export function statementFeatures(graph: DeviceGraph): Map<number, Map<number, number>> {
  const { statements } = graph.traffic;
  const ofHost = new Map<number, Map<number, number>>();
  for (let row = 0; row < statements.count; row++) {
    const kind = statements.kind[row];
    const isLie = kind === Statement.Neighbour && isFalseClaim(graph, statements.address[row], statements.mac[row]);
    if (!isLie && kind !== Statement.GooseDisorder) continue;
    const host = graph.hosts.ofMac[statements.mac[row]];
    const column = isLie ? F.falseClaims : F.controlDisruptions;
    const amounts = ofHost.get(host) ?? new Map<number, number>();
    ofHost.set(host, amounts.set(column, (amounts.get(column) ?? 0) + statements.packets[row]));
  }
  return ofHost;
}
