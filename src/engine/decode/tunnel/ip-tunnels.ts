import { Layer } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { enterTunnel } from './enter-tunnel.ts';

const ETHER_IP = 97;

export const decodeIpInIp = (packet: Packet): number => (enterTunnel(packet, 'IP in IP', 0) ? Layer.RawIp : Layer.Done);

/** RFC 3378 has a header of two bytes; Ethernet under segment routing (RFC 8986) has none. */
export const decodeEtherIp = (packet: Packet): number =>
  enterTunnel(packet, 'Ethernet in IP', packet.protocol === ETHER_IP ? 2 : 0) ? Layer.Ethernet : Layer.Done;

export const decodeMplsTunnel = (packet: Packet): number =>
  enterTunnel(packet, 'MPLS in IP', 0) ? Layer.Mpls : Layer.Done;
