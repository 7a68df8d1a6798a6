/** Text from a packet, in a buffer that the decoder reuses. DNS names are dotted and in lower case. */
export interface Text {
  bytes: Uint8Array;
  length: number;
}

export const NAME_SOURCES = ['DHCP', 'NetBIOS', 'mDNS', 'LLMNR', 'DNS', 'TLS', 'HTTP', 'SSDP', 'SSH'] as const;
export type NameSource = (typeof NAME_SOURCES)[number];

export const Login = { Attempt: 0, Failure: 1, Success: 2 } as const;

/** Offsets are into the packet's bytes, and -1 where the message has no such field. */
export interface DhcpMessage {
  /** Option 53: 1 discover, 2 offer, 3 request, 5 acknowledgement. */
  type: number;
  clientMacAt: number;
  assignedAddressAt: number;
  maskAt: number;
  routerAt: number;
  dnsServerAt: number;
  /** Empty where absent. */
  hostName: Text;
}

/**
 * What application decoders say about the current packet. They state facts and judge nothing.
 * Offsets are into the packet's bytes. Passwords, user names and payloads never pass through here.
 */
export interface Facts {
  /** A byte that a decoder may keep from one packet of a flow to the next; 0 at first. */
  memo: number;

  /** The sender gives this as its own name. A name that it asks for is not one. */
  senderName(source: NameSource, name: Text): void;
  /** The sender calls the destination by this name (TLS SNI, HTTP Host). */
  serverName(source: NameSource, name: Text): void;
  /** An answer ties a name to the 4- or 16-byte address at `at`. For DNS it is the name that was asked for. */
  addressName(source: NameSource, name: Text, at: number, size: number): void;
  /** What the sender says it runs or offers: a server banner, a DHCP vendor class, an mDNS service type. */
  description(source: NameSource, text: Text): void;

  /** Once for each packet that starts a unicast DNS message, with its first question. */
  dns(name: Text, queryType: number, isResponse: boolean, responseCode: number): void;
  dhcp(message: DhcpMessage): void;
  /** NDP: the 16-byte address at `addressAt` is said to be at the MAC at `macAt` (-1: the frame's source). */
  neighbourAdvertisement(addressAt: number, macAt: number): void;
  /** Once for each on-link prefix, or once with `prefixAt` -1 if there is none. */
  routerAdvertisement(lifetime: number, prefixAt: number, prefixLength: number): void;

  /** One of `Login`. An attempt is counted once, from the client's request or, in Telnet, the password prompt. */
  login(event: number): void;
  /** A request of an industrial protocol, MQTT, CoAP or HTTP. `unit` is the addressed unit, or -1. */
  request(code: number, unit: number): void;
  /** Its answer, or a report sent unasked. `code` is the request's where the answer tells it, else -1. */
  response(code: number, isError: boolean): void;
  goose(controlBlock: Text, stateNumber: number, sequenceNumber: number): void;
}
