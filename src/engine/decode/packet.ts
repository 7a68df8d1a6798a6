import { Frame } from '../capture/frame.ts';

export const Outcome = { Decoded: 0, Truncated: 1, Malformed: 2, Unsupported: 3 } as const;
export const Layer3 = { None: 0, Ipv4: 1, Ipv6: 2, Arp: 3, Other: 4 } as const;
export const Fragment = { No: 0, First: 1, Later: 2 } as const;
export const IpProtocol = { Icmp: 1, Igmp: 2, Tcp: 6, Udp: 17, Icmpv6: 58 } as const;
export const TcpFlag = { Fin: 1, Syn: 2, Rst: 4, Psh: 8, Ack: 16, Urg: 32 } as const;

/** Where each address starts in `Packet.addresses`. */
export const SOURCE = 0;
export const DESTINATION = 4;
export const TUNNEL_SOURCE = 8;
export const TUNNEL_DESTINATION = 12;
/** The source of the innermost tunnel, which differs from `TUNNEL_SOURCE` only where tunnels nest. */
export const CARRIER_SOURCE = 16;

/** Where each address starts in `Packet.macs`. */
export const SOURCE_MAC = 0;
export const DESTINATION_MAC = 2;
export const ARP_SENDER_MAC = 4;

/**
 * One frame, decoded down to its innermost headers. A reader fills the same instance for every frame and owns
 * `bytes`, so whoever is handed a packet copies what it wants to keep.
 */
export class Packet extends Frame {
  /** Counted from 1 through all files of the capture. */
  number = 0;

  /** A frame whose headers are whole is decoded, even if the snap length cut its payload. */
  outcome: number = Outcome.Decoded;
  /** A constant phrase for any other outcome. The layers before the fault are still filled in. */
  reason = '';
  /** A mirror port's second copy of a recent frame. */
  duplicate = false;

  /** Of the innermost link header; false where a tunnel or the link type leaves the hosts without them. */
  hasSourceMac = false;
  hasDestinationMac = false;
  readonly macs = new Int32Array(6);
  /** 0 for none. */
  vlan = 0;
  etherType = 0;

  /** `Other` is a known link-layer protocol such as GOOSE or STP; its body is the payload. */
  layer3: number = Layer3.None;
  /** For ARP, the sender's and the target's protocol addresses. */
  readonly addresses = new Int32Array(20);
  /** The outermost tunnel's name, or '' for none. */
  tunnel = '';
  /** How many tunnels were removed. */
  tunnelDepth = 0;
  /** Where the innermost network header starts in `bytes`. */
  networkStart = 0;
  arpOperation = 0;

  /** The upper-layer protocol, past any IPv6 extension headers. */
  protocol = 0;
  ttl = 0;
  ipId = 0;
  /** The IPv4 header checksum is wrong, through damage or through offloading. */
  badChecksum = false;
  fragment: number = Fragment.No;

  /** The fields below are filled only when this is true. A later fragment has no transport header. */
  hasTransport = false;
  sourcePort = 0;
  destinationPort = 0;
  /** -1 where a packet list does not give them. */
  tcpFlags = 0;
  /** Where the transport header starts in `bytes`, for fields too rarely needed to copy; -1 in a packet list. */
  transportStart = 0;
  icmpType = 0;
  icmpCode = 0;

  /** For an ICMP error, the packet that it quotes, which went to `quotedAddresses[DESTINATION]`; else 0. */
  quotedProtocol = 0;
  quotedSourcePort = 0;
  quotedDestinationPort = 0;
  readonly quotedAddresses = new Int32Array(8);

  /** The captured payload is `bytes[payloadStart, payloadEnd)`, without link padding. ICMP's starts at byte 8. */
  payloadStart = 0;
  payloadEnd = 0;
  /** The payload's length by the headers, which a short snap length does not change. */
  payloadLength = 0;

  /** Forgets what was decoded, and makes the whole frame the payload. */
  clearLayers(): void {
    this.outcome = Outcome.Decoded;
    this.reason = this.tunnel = '';
    this.vlan = this.tunnelDepth = 0;
    this.networkStart = this.payloadStart = this.start;
    this.payloadEnd = this.end;
    this.payloadLength = Math.max(this.length, this.end - this.start);
    this.clearHosts();
  }

  /** Forgets the hosts and all above them, as on entering a tunnel. */
  clearHosts(): void {
    this.hasSourceMac = this.hasDestinationMac = this.hasTransport = this.badChecksum = false;
    this.layer3 = Layer3.None;
    this.fragment = Fragment.No;
    this.etherType = this.protocol = this.quotedProtocol = 0;
    this.sourcePort = this.destinationPort = this.tcpFlags = 0;
  }
}

export const isIp = ({ layer3 }: Packet): boolean => layer3 === Layer3.Ipv4 || layer3 === Layer3.Ipv6;
export const hasPorts = ({ hasTransport, protocol }: Packet): boolean =>
  hasTransport && (protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp);
