// What a site baseline remembers of its network: the devices, who talks to whom, and with which control functions.
import type { ControlLoad } from '../../shared/analysis.ts';
import { APPLICATION_NAMES } from '../decode/application/applications.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { FlowState } from '../graph/flow-states.ts';
import { rowsOf } from '../graph/groups.ts';
import { HostKind, macText } from '../graph/hosts.ts';
import { endsOfOperation } from '../graph/operations.ts';
import { hasPorts, protocolName } from '../graph/services.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { ARP, CLIENT, SERVER, Trait } from '../traffic/traffic.ts';

export interface Site {
  devices: { macs: string[]; addresses: string[] }[];
  /** Each is "client server service", where a party is an index into `devices` or `OUTSIDE`. */
  conversations: string[];
  /** Each is "client server protocol function". */
  commands: string[];
  /** By "client server protocol": the longest that each industrial link was seen at work. */
  loads: Record<string, ControlLoad>;
}

/** A master and an outstation, as hosts of a graph. */
interface ControlPair {
  client: number;
  server: number;
  application: number;
}

/** Outside hosts count as one party, since the addresses behind a cloud service keep changing. */
export const OUTSIDE = -1;
export const UNKNOWN = -2;
/** Ports from here on are mostly picked anew for each conversation. */
const FIRST_PASSING_PORT = 32768;

/** Answers what a site knows of the hosts and flows of any capture, and can learn more. */
export class SiteMemory {
  private readonly devices: Site['devices'];
  private readonly conversations: Set<string>;
  private readonly commands: Set<string>;
  private readonly loads: Site['loads'];
  private readonly deviceByName = new Map<string, number>();

  constructor(site: Site | null) {
    this.devices = structuredClone(site?.devices ?? []);
    this.conversations = new Set(site?.conversations);
    this.commands = new Set(site?.commands);
    this.loads = { ...site?.loads };
    this.devices.forEach((_, device) => this.index(device));
  }

  get site(): Site {
    return {
      devices: this.devices,
      conversations: [...this.conversations],
      commands: [...this.commands],
      loads: this.loads,
    };
  }

  /** By host: its device, `OUTSIDE` or `UNKNOWN`. */
  recognise(graph: DeviceGraph): Int32Array {
    return Int32Array.from({ length: graph.hosts.count }, (_, host) =>
      graph.hosts.kind[host] === HostKind.Device ? this.find(namesOf(graph, host)) : OUTSIDE,
    );
  }

  knowsConversation(graph: DeviceGraph, parties: Int32Array, flow: number): boolean {
    if (this.conversations.has(conversationKey(graph, parties, flow))) return true;
    // Between equal ports, the client is merely whoever spoke first in this capture.
    const { port } = graph.traffic.flows;
    const isBetweenPeers = hasPorts(graph.traffic, flow) && port[2 * flow + CLIENT] === port[2 * flow + SERVER];
    return isBetweenPeers && this.conversations.has(conversationKey(graph, parties, flow, true));
  }

  /** `operation` is a row of `traffic.operations`. */
  knowsCommand(graph: DeviceGraph, parties: Int32Array, operation: number): boolean {
    return this.commands.has(commandKey(graph, parties, operation));
  }

  usualLoad(parties: Int32Array, pair: ControlPair): ControlLoad | undefined {
    return this.loads[loadKey(parties, pair)];
  }

  learnLoad(parties: Int32Array, pair: ControlPair, load: ControlLoad): void {
    if (load.seconds >= (this.usualLoad(parties, pair)?.seconds ?? 0)) this.loads[loadKey(parties, pair)] = load;
  }

  /** Learns a capture, bar the flows marked in `isLeftOut` and the devices that have no others. */
  learn(graph: DeviceGraph, isLeftOut: Uint8Array): void {
    const { flows, operations } = graph.traffic;
    const parties = new Int32Array(graph.hosts.count).fill(UNKNOWN);
    const isLearnt = (flow: number): boolean => graph.flowLink[flow] >= 0 && !isLeftOut[flow];
    for (let flow = 0; flow < flows.count; flow++) {
      if (!isLearnt(flow)) continue;
      for (const host of [graph.flowClient[flow], graph.flowServer[flow]]) {
        if (parties[host] === UNKNOWN)
          parties[host] = graph.hosts.kind[host] === HostKind.Device ? this.add(namesOf(graph, host)) : OUTSIDE;
      }
      if (isConversation(graph, flow)) this.conversations.add(conversationKey(graph, parties, flow));
    }
    for (let row = 0; row < operations.count; row++) {
      if (isLearnt(operations.flow[row])) this.commands.add(commandKey(graph, parties, row));
    }
  }

  /** A card is the same device under a new lease. Another card at a known address is another device. */
  private find({ macs, addresses }: Site['devices'][number]): number {
    for (const name of [...macs, ...addresses]) {
      const device = this.deviceByName.get(name);
      if (device === undefined) continue;
      if (macs.includes(name) || macs.length === 0 || this.devices[device].macs.length === 0) return device;
    }
    return UNKNOWN;
  }

  private add(names: Site['devices'][number]): number {
    const found = this.find(names);
    const device = found === UNKNOWN ? this.devices.length : found;
    const { macs = [], addresses = [] } = this.devices[device] ?? {};
    this.devices[device] = {
      macs: [...new Set([...macs, ...names.macs])],
      addresses: [...new Set([...addresses, ...names.addresses])],
    };
    this.index(device);
    return device;
  }

  private index(device: number): void {
    const { macs, addresses } = this.devices[device];
    for (const name of [...macs, ...addresses]) this.deviceByName.set(name, device);
  }
}

/** An IP flow between two hosts, which the server answered. */
export function isConversation(
  { traffic: { flows }, flowState, flowClient, flowServer }: DeviceGraph,
  flow: number,
): boolean {
  const isAnswered = flowState[flow] === FlowState.Established && flows.packets[2 * flow] > 0;
  return (
    isAnswered &&
    flows.protocol[flow] < ARP &&
    !(flows.traits[flow] & Trait.Reaction) &&
    flowClient[flow] !== flowServer[flow]
  );
}

function namesOf({ hosts, traffic }: DeviceGraph, host: number): Site['devices'][number] {
  return {
    macs: hosts.mac[host] ? [macText(traffic, hosts.mac[host])] : [],
    addresses: Array.from(rowsOf(hosts.addresses, host), (address) => addressText(traffic.addresses.keys, address)),
  };
}

const loadKey = (parties: Int32Array, { client, server, application }: ControlPair): string =>
  `${parties[client]} ${parties[server]} ${APPLICATION_NAMES[application]}`;

function conversationKey(graph: DeviceGraph, parties: Int32Array, flow: number, isReversed = false): string {
  const { flows } = graph.traffic;
  const port = flows.port[2 * flow + SERVER];
  const isFixed = hasPorts(graph.traffic, flow) && port < FIRST_PASSING_PORT;
  const pair = [parties[graph.flowClient[flow]], parties[graph.flowServer[flow]]];
  return `${(isReversed ? pair.reverse() : pair).join(' ')} ${protocolName(flows.protocol[flow])}${isFixed ? `/${port}` : ''}`;
}

function commandKey(graph: DeviceGraph, parties: Int32Array, operation: number): string {
  const { flows, operations } = graph.traffic;
  const [client, server] = endsOfOperation(graph, operation);
  const application = flows.application[operations.flow[operation]];
  return `${loadKey(parties, { client, server, application })} ${operations.code[operation]}`;
}
