import { FIRST_TUNNEL_LAYER, Layer, unsupported } from './layer.ts';
import { firstLayer, undecodedLinkReason } from './link-types.ts';
import { decodeEthernet, decodeVlan } from './link/ethernet.ts';
import { decodeFrameTag, decodeNsh } from './link/frame-tags.ts';
import {
  decodeLinkPrefix,
  decodeLoopback,
  decodeNflog,
  decodePflog,
  decodePktap,
  decodePpi,
  decodeRawIp,
} from './link/host-headers.ts';
import { decodeSll, decodeSll2 } from './link/linux-cooked.ts';
import { decodeLlc } from './link/llc.ts';
import { decodeMpls } from './link/mpls.ts';
import { decodeFddi, decodeFrameRelay } from './link/older-links.ts';
import { decodeCiscoHdlc, decodePpp, decodePppoe } from './link/ppp.ts';
import { decodeRadioHeader, decodeRadiotap, decodeWifi } from './link/wifi.ts';
import { decodeArp } from './network/arp.ts';
import { decodeIpv4 } from './network/ipv4.ts';
import { decodeExtension, decodeIpv6 } from './network/ipv6.ts';
import { Layer3, Outcome, type Packet } from './packet.ts';
import { decodeIcmp } from './transport/icmp.ts';
import { decodeTcp } from './transport/tcp.ts';
import { decodeUdp } from './transport/udp.ts';
import { decodeGre } from './tunnel/gre.ts';
import { decodeGtp } from './tunnel/gtp.ts';
import { decodeEtherIp, decodeIpInIp, decodeMplsTunnel, decodePimRegister } from './tunnel/ip-tunnels.ts';
import { decodeL2tp } from './tunnel/l2tp.ts';
import { decodeCapwap, decodeGeneve, decodeLisp, decodeVxlan } from './tunnel/overlays.ts';
import { decodeTeredo } from './tunnel/teredo.ts';
import { decodeTzsp } from './tunnel/tzsp.ts';

export const MAX_TUNNEL_DEPTH = 8;
const MAX_HEADERS = 64;
/** These bring the traffic of others, so what cannot be read inside them has not been seen at all. */
const FEEDS = ['ERSPAN', 'TZSP', 'CAPWAP', 'Aruba GRE'];
/** These have no signature, so any datagram that happens to go to their port passes for one. */
const UNSIGNED_TUNNELS = ['LISP', 'MPLS in IP'];

const DECODERS: Record<number, (packet: Packet) => number> = {
  [Layer.Ethernet]: decodeEthernet,
  [Layer.Ipv4]: decodeIpv4,
  [Layer.Ipv6]: decodeIpv6,
  [Layer.Tcp]: decodeTcp,
  [Layer.Udp]: decodeUdp,
  [Layer.Vlan]: decodeVlan,
  [Layer.Arp]: decodeArp,
  [Layer.Icmp]: decodeIcmp,
  [Layer.Icmpv6]: decodeIcmp,
  [Layer.Ipv6Extension]: decodeExtension,
  [Layer.Authentication]: decodeExtension,
  [Layer.Llc]: decodeLlc,
  [Layer.Mpls]: decodeMpls,
  [Layer.Pppoe]: decodePppoe,
  [Layer.Ppp]: decodePpp,
  [Layer.CiscoHdlc]: decodeCiscoHdlc,
  [Layer.Sll]: decodeSll,
  [Layer.Sll2]: decodeSll2,
  [Layer.Loopback]: decodeLoopback,
  [Layer.RawIp]: decodeRawIp,
  [Layer.Nflog]: decodeNflog,
  [Layer.Pflog]: decodePflog,
  [Layer.Pktap]: decodePktap,
  [Layer.Ppi]: decodePpi,
  [Layer.Radiotap]: decodeRadiotap,
  [Layer.RadioHeader]: decodeRadioHeader,
  [Layer.Wifi]: decodeWifi,
  [Layer.FrameTag]: decodeFrameTag,
  [Layer.Nsh]: decodeNsh,
  [Layer.Fddi]: decodeFddi,
  [Layer.FrameRelay]: decodeFrameRelay,
  [Layer.LinkPrefix]: decodeLinkPrefix,
  [Layer.IpInIp]: decodeIpInIp,
  [Layer.Gre]: decodeGre,
  [Layer.Vxlan]: decodeVxlan,
  [Layer.Geneve]: decodeGeneve,
  [Layer.Gtp]: decodeGtp,
  [Layer.Tzsp]: decodeTzsp,
  [Layer.Teredo]: decodeTeredo,
  [Layer.L2tp]: decodeL2tp,
  [Layer.EtherIp]: decodeEtherIp,
  [Layer.MplsTunnel]: decodeMplsTunnel,
  [Layer.Capwap]: decodeCapwap,
  [Layer.Lisp]: decodeLisp,
  [Layer.PimRegister]: decodePimRegister,
};

/** Decodes `bytes[start, end)` of the packet down to its innermost headers. */
export function decodeFrame(packet: Packet): void {
  packet.clearLayers();
  // Direct calls for the usual stack let the compiler inline it; the table's calls cost twice as much.
  let layer = firstLayer(packet.linkType);
  if (layer === Layer.Done) unsupported(packet, undecodedLinkReason(packet.linkType));
  if (layer === Layer.Ethernet) layer = decodeEthernet(packet);
  if (layer === Layer.Ipv4) layer = decodeIpv4(packet);
  if (layer === Layer.Tcp) layer = decodeTcp(packet);
  else if (layer === Layer.Udp) layer = decodeUdp(packet);
  if (layer === Layer.Done) return;

  walkLayers(packet, layer, MAX_TUNNEL_DEPTH);
  if (packet.tunnelDepth > 0) leaveEmptyTunnels(packet);
}

/** Decodes from `first` on, entering at most `depth` tunnels. `onLayer` hears of each layer and where it began. */
export function walkLayers(
  packet: Packet,
  first: number,
  depth: number,
  onLayer?: (layer: number, start: number) => void,
): void {
  for (let layer = first, headers = 0; layer !== Layer.Done; headers++) {
    if (layer >= FIRST_TUNNEL_LAYER && packet.tunnelDepth === depth) {
      if (depth === MAX_TUNNEL_DEPTH) unsupported(packet, 'too many nested tunnels');
      return;
    }
    if (headers === MAX_HEADERS) return void unsupported(packet, 'too many nested headers');
    const start = packet.payloadStart;
    const next = DECODERS[layer](packet);
    onLayer?.(layer, start);
    layer = next;
  }
}

/** Where a tunnel shows no hosts, as with a keep-alive or a flood that hits its port, the outer ones are the hosts. */
function leaveEmptyTunnels(packet: Packet): void {
  const { outcome, reason, tunnel } = packet;
  while (packet.tunnelDepth > 0 && (!showsHosts(packet) || isByChance(packet))) {
    const depth = packet.tunnelDepth - 1;
    packet.clearLayers();
    walkLayers(packet, firstLayer(packet.linkType), depth);
  }
  if (outcome === Outcome.Truncated || (outcome === Outcome.Unsupported && FEEDS.includes(tunnel))) {
    packet.outcome = outcome;
    packet.reason = reason;
  }
}

const showsHosts = ({ layer3, hasSourceMac, etherType }: Packet): boolean =>
  layer3 === Layer3.Other ? hasSourceMac && etherType !== 0 : layer3 !== Layer3.None;

const isByChance = ({ tunnel, badChecksum, payloadStart, payloadLength, start, length }: Packet): boolean =>
  UNSIGNED_TUNNELS.includes(tunnel) && (badChecksum || payloadStart + payloadLength > start + length);
