// Tells the packets of chosen flows, when the capture is read again.
import { parseMac, sharedBits } from '../decode/address.ts';
import {
  ARP_SENDER_MAC,
  DESTINATION,
  DESTINATION_MAC,
  Fragment,
  Layer3,
  SOURCE,
  SOURCE_MAC,
  type Packet,
} from '../decode/packet.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { isUnconfigured } from '../traffic/direction.ts';
import { StandIn, standInKind } from '../traffic/stand-ins.ts';
import { ARP, LINK } from '../traffic/traffic.ts';
import type { Mask } from './mask.ts';
import { hasPorts } from './transports.ts';

export type PacketTest = (packet: Packet) => boolean;

/** The number under which a packet's flow is filed. */
export function flowProtocol({ layer3, protocol }: Packet): number {
  if (layer3 === Layer3.Ipv4 || layer3 === Layer3.Ipv6) return protocol;
  return layer3 === Layer3.Arp ? ARP : LINK;
}

export const carriesPorts = (packet: Packet): boolean => packet.hasTransport && hasPorts(flowProtocol(packet));

const endHash = (address: number, port: number): number => Math.imul(address ^ (port * 0x9e37), 0x85ebca6b);

/** DHCP requests from 0.0.0.0 all look alike. Gives the flow of such a packet's card, if it has one at that time. */
function unconfiguredFlowFinder({
  analysis,
  tables: { flows, links, hosts, addresses },
}: AnalysisResult): (packet: Packet) => number | undefined {
  const byCard = new Map<number, number[]>();
  for (let flow = 0; flow < flows.link.length; flow++) {
    if (!isUnconfigured(flows.clientPort[flow], addresses.words, flows.clientAddress[flow] * 4)) continue;
    const mac = analysis.hosts[hosts.detail[links.source[flows.link[flow]]]]?.macs[0];
    const card = mac === undefined ? 0 : parseMac(mac)[1];
    if (!byCard.get(card)?.push(flow)) byCard.set(card, [flow]);
  }
  return ({ macs, time }) =>
    byCard.get(macs[SOURCE_MAC + 1])?.find((flow) => time >= flows.start[flow] && time <= flows.end[flow]);
}

export function packetsOfFlows(result: AnalysisResult, chosen: Mask): PacketTest {
  const { flows, addresses } = result.tables;
  const unconfiguredFlowOf = unconfiguredFlowFinder(result);
  const { words } = addresses;
  // Flows with two addresses and two ports are chained in a hash table. The others are filed under one end.
  const shift = Math.clz32(chosen.length | 1);
  const heads = new Int32Array(2 ** (32 - shift)).fill(-1);
  const next = new Int32Array(chosen.length);
  const loose = new Map<number, number[]>();
  for (let flow = 0; flow < chosen.length; flow++) {
    if (!chosen[flow]) continue;
    const client = flows.clientAddress[flow] * 4;
    const server = flows.serverAddress[flow] * 4;
    if (flows.folded[flow] || standInKind(words, client) || standInKind(words, server)) {
      const key = words[(standInKind(words, server) === StandIn.Fold ? client : server) + 3];
      if (!loose.get(key)?.push(flow)) loose.set(key, [flow]);
    } else {
      const slot =
        (endHash(words[client + 3], flows.clientPort[flow]) + endHash(words[server + 3], flows.serverPort[flow])) >>>
        shift;
      next[flow] = heads[slot];
      heads[slot] = flow;
    }
  }

  const isEnd = (packet: Packet, isSource: boolean, address: number, port: number): boolean => {
    if (port && port !== (isSource ? packet.sourcePort : packet.destinationPort)) return false;
    const kind = standInKind(words, address * 4);
    if (kind === StandIn.Mac) return packet.macs[macOf(packet, isSource) + 1] === words[address * 4 + 3];
    return (
      kind === StandIn.Fold || sharedBits(words, address * 4, packet.addresses, isSource ? SOURCE : DESTINATION) === 128
    );
  };
  const goes = (packet: Packet, flow: number, fromClient: boolean): boolean =>
    (fromClient ? flows.packetsOut : flows.packetsIn)[flow] > 0 &&
    isEnd(packet, fromClient, flows.clientAddress[flow], flows.clientPort[flow]) &&
    isEnd(packet, !fromClient, flows.serverAddress[flow], flows.serverPort[flow]);
  const holds = (packet: Packet, flow: number): boolean =>
    flows.protocol[flow] === flowProtocol(packet) &&
    packet.time >= flows.start[flow] &&
    packet.time <= flows.end[flow] &&
    (goes(packet, flow, true) || goes(packet, flow, false));

  const inFlow: PacketTest = (packet) => {
    const own =
      carriesPorts(packet) && isUnconfigured(packet.sourcePort, packet.addresses, SOURCE)
        ? unconfiguredFlowOf(packet)
        : undefined;
    if (own !== undefined) return chosen[own] !== 0;
    const source = packet.addresses[SOURCE + 3];
    const destination = packet.addresses[DESTINATION + 3];
    const ports = Number(carriesPorts(packet));
    const slot =
      (endHash(source, packet.sourcePort * ports) + endHash(destination, packet.destinationPort * ports)) >>> shift;
    for (let flow = heads[slot]; flow >= 0; flow = next[flow]) if (holds(packet, flow)) return true;
    if (!loose.size) return false;
    const keys = [source, destination, packet.macs[macOf(packet, true) + 1], packet.macs[DESTINATION_MAC + 1]];
    return keys.some((key) => loose.get(key)?.some((flow) => holds(packet, flow)));
  };

  // A later fragment has no ports, and goes with its first.
  const fragmented = new Set<number>();
  return (packet) => {
    if (packet.fragment === Fragment.No) return inFlow(packet);
    const key = packet.addresses[SOURCE + 3] * 65_536 + (packet.ipId & 0xffff);
    if (packet.fragment === Fragment.Later) return fragmented.has(key) || inFlow(packet);
    if (inFlow(packet)) fragmented.add(key);
    else fragmented.delete(key);
    return fragmented.has(key);
  };
}

function macOf({ layer3 }: Packet, isSource: boolean): number {
  if (!isSource) return DESTINATION_MAC;
  return layer3 === Layer3.Arp ? ARP_SENDER_MAC : SOURCE_MAC;
}
