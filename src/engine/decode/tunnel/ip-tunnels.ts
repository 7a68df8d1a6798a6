import { Layer } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { enterLayer } from './enter-tunnel.ts';

const IPV6_IN_IP = 41;
const ETHER_IP = 97;
/** Version 2, type 1. */
const PIM_REGISTER = 0x21;

export const decodeIpInIp = (packet: Packet): number =>
  enterLayer(packet, 'IP in IP', 0, packet.protocol === IPV6_IN_IP ? Layer.Ipv6 : Layer.Ipv4);

/** RFC 3378 has a header of two bytes; Ethernet under segment routing (RFC 8986) has none. */
export const decodeEtherIp = (packet: Packet): number =>
  enterLayer(packet, 'Ethernet in IP', packet.protocol === ETHER_IP ? 2 : 0, Layer.Ethernet);

export const decodeMplsTunnel = (packet: Packet): number => enterLayer(packet, 'MPLS in IP', 0, Layer.Mpls);

/** A source's multicast on its way to the rendezvous point (RFC 7761). */
export const decodePimRegister = (packet: Packet): number =>
  packet.bytes[packet.payloadStart] === PIM_REGISTER ? enterLayer(packet, 'PIM register', 8, Layer.RawIp) : Layer.Done;
