import { inNetwork } from '../decode/address.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { isClaim } from '../traffic/direction.ts';
import { CLIENT, SERVER, type Traffic } from '../traffic/traffic.ts';
import { identifyCards, type Cards } from './cards.ts';
import { findGatherings, type Gathering } from './crowds.ts';
import { assessDamage, type Damage } from './damage.ts';
import { flowStatesOf } from './flow-states.ts';
import { forgeryTest } from './forgery.ts';
import { findGateways } from './gateways.ts';
import { groupRows, type Groups } from './groups.ts';
import { HostRegister, type Hosts } from './hosts.ts';
import { findLocalNetworks, parseGivenNetwork, type LocalNetworks } from './local-networks.ts';
import { isGroupMac, Scope, scopesOf } from './scope.ts';

/** The analyst's corrections to what is inferred. */
export interface NetworkOptions {
  localNetworks?: string[];
  /** IP addresses. */
  gateways?: string[];
}

/** The traffic, sorted out by device. Hosts, links and flows are referred to by row. */
export interface DeviceGraph {
  traffic: Traffic;
  scopes: Uint8Array;
  damage: Damage;
  cards: Cards;
  networks: LocalNetworks;
  hosts: Hosts;
  gateways: Set<number>;

  /** By flow: its hosts and link, or -1 if only damaged frames make it up. ARP, NDP and forgeries are from the card that sent them. */
  flowClient: Int32Array;
  flowServer: Int32Array;
  flowLink: Int32Array;
  /** By flow: one of `FlowState`. */
  flowState: Uint8Array;
  /** A link for each client host and server host with flows. */
  links: { count: number; client: Int32Array; server: Int32Array };

  flowsOfClient: Groups;
  flowsOfServer: Groups;
  flowsOfLink: Groups;
  slicesOfFlow: Groups;
  /** The times of the first and the last packet in a flow, or 0. */
  start: number;
  end: number;
}

export function buildDeviceGraph(traffic: Traffic, options: NetworkOptions = {}): DeviceGraph {
  const { flows, slices } = traffic;
  const scopes = scopesOf(traffic);
  const damage = assessDamage(traffic);
  const cards = identifyCards(traffic, scopes, damage.isDamagedPath);
  markGivenGateways(traffic, cards, options.gateways ?? []);
  const networks = findLocalNetworks(traffic, scopes, cards.isOnLink, options.localNetworks ?? []);
  markSubnetBroadcasts(traffic, scopes);
  const flowState = flowStatesOf(traffic);
  const isDamagedFlow = damagedFlows(traffic, damage);
  const gatherings = findGatherings({ traffic, scopes, cards, isLocal: networks.isLocal, flowState, isDamagedFlow });
  const placed = placeFlows(
    traffic,
    new HostRegister(traffic, scopes, cards, networks),
    gatherings,
    isDamagedFlow,
    forgeryTest(traffic, cards, flowState),
  );
  return {
    traffic,
    scopes,
    damage,
    cards,
    networks,
    flowState,
    ...placed,
    gateways: findGateways(traffic, cards, placed.hosts),
    flowsOfClient: groupRows(placed.flowClient, flows.count, placed.hosts.count),
    flowsOfServer: groupRows(placed.flowServer, flows.count, placed.hosts.count),
    flowsOfLink: groupRows(placed.flowLink, flows.count, placed.links.count),
    slicesOfFlow: groupRows(slices.flow, slices.count, flows.count),
  };
}

function markGivenGateways({ addresses }: Traffic, cards: Cards, gateways: string[]): void {
  for (const gateway of gateways.map(parseGivenNetwork)) {
    for (let address = 1; address < addresses.count; address++) {
      if (cards.ownerOf[address] && inNetwork(gateway, addresses.keys, address * 4))
        cards.isRouter[cards.ownerOf[address]] = 1;
    }
  }
}

/** An address such as 192.168.1.255 shows itself to be a broadcast by the MAC that it is sent to, or else by its silence. */
function markSubnetBroadcasts({ paths, macs, addresses }: Traffic, scopes: Uint8Array): void {
  const sends = new Uint8Array(addresses.count);
  for (let path = 1; path < paths.count; path++) sends[paths.source[path]] = 1;
  for (let path = 1; path < paths.count; path++) {
    const destination = paths.destination[path];
    const ending = addresses.keys[destination * 4 + 3] & 0xff;
    const isBroadcast =
      paths.destinationMac[path] === 0
        ? ending === 0xff && scopes[destination] === Scope.Private && !sends[destination]
        : (ending & 7) === 7 &&
          scopes[destination] <= Scope.LinkLocal &&
          isGroupMac(macs.keys[paths.destinationMac[path] * 4]);
    if (isBroadcast && paths.arpOperation[path] === 0) scopes[destination] = Scope.Group;
  }
}

function damagedFlows({ flows }: Traffic, { isDamagedPath }: Damage): Uint8Array {
  const isDamaged = new Uint8Array(flows.count);
  for (let flow = 0; flow < flows.count; flow++) {
    isDamaged[flow] = isDamagedPath[flows.path[2 * flow + CLIENT]] & isDamagedPath[flows.path[2 * flow + SERVER]];
  }
  return isDamaged;
}

type Placement = Pick<DeviceGraph, 'hosts' | 'flowClient' | 'flowServer' | 'flowLink' | 'links' | 'start' | 'end'>;

function placeFlows(
  traffic: Traffic,
  register: HostRegister,
  gatherings: Gathering[],
  isDamagedFlow: Uint8Array,
  isForged: (flow: number) => boolean,
): Placement {
  const { flows, paths } = traffic;
  for (const gathering of gatherings) register.addGathering(gathering);
  const flowClient = new Int32Array(flows.count).fill(-1);
  const flowServer = flowClient.slice();
  const flowLink = flowClient.slice();
  const pairs = new KeyIndex();
  let start = Infinity;
  let end = 0;
  for (let flow = 0; flow < flows.count; flow++) {
    if (isDamagedFlow[flow]) continue;
    const path = flows.path[2 * flow + CLIENT];
    const clientAddress = flows.address[2 * flow + CLIENT];
    const client = (flowClient[flow] =
      isClaim(flows.protocol[flow], flows.port[2 * flow + SERVER]) || isForged(flow)
        ? register.claimant(clientAddress, paths.sourceMac[path])
        : register.hostOf(clientAddress, paths.sourceMac[path]));
    const server = (flowServer[flow] = register.hostOf(flows.address[2 * flow + SERVER], 0));
    flowLink[flow] = pairs.internWords(client, server, 0, 0);
    if (flows.start[flow] < start) start = flows.start[flow];
    if (flows.end[flow] > end) end = flows.end[flow];
  }
  const links = { count: pairs.count, client: new Int32Array(pairs.count), server: new Int32Array(pairs.count) };
  for (let link = 0; link < pairs.count; link++) {
    links.client[link] = pairs.keys[link * 4];
    links.server[link] = pairs.keys[link * 4 + 1];
  }
  return { hosts: register.finish(), flowClient, flowServer, flowLink, links, start: Math.min(start, end), end };
}
