// What the Protocol and Info columns of Wireshark tell about a packet.
import { TCP_FLAG_NAMES } from '../describe/names.ts';
import { IpProtocol, TcpFlag } from '../packet.ts';

export interface ListedService {
  protocol: number;
  port: number;
}

/** Matches the Info of what a server sends. */
export const REPLY = /^(HTTP|RTSP)\/\d|\b(response|reply)\b|^(Server\b|S:|Certificate)|\b(Ack|Offer|NAK)\b|, server$/i;

const services = (protocol: number, ports: Record<string, number>): [string, ListedService][] =>
  Object.entries(ports).map(([name, port]) => [name, { protocol, port }]);

const SERVICES = new Map([
  ...services(IpProtocol.Udp, {
    ...{ DNS: 53, DHCP: 67, BOOTP: 67, TFTP: 69, NTP: 123, NBNS: 137, BROWSER: 138, NBDS: 138, SNMP: 161, CLDAP: 389 },
    ...{ QUIC: 443, GQUIC: 443, ISAKMP: 500, SYSLOG: 514, DHCPV6: 547, SSDP: 1900, STUN: 3478, SIP: 5060, MDNS: 5353 },
    ...{ LLMNR: 5355, COAP: 5683, DTLS: 5684, BACNET: 47808, BVLC: 47808, WIREGUARD: 51820, RTP: 0, RTCP: 0 },
  }),
  ...services(IpProtocol.Tcp, {
    ...{ FTP: 21, SSH: 22, TELNET: 23, SMTP: 25, HTTP: 80, OCSP: 80, WEBSOCKET: 80, S7COMM: 102, MMS: 102, COTP: 102 },
    ...{ POP: 110, NBSS: 139, IMAP: 143, TLS: 443, SSL: 443, HTTP2: 443, SMB: 445, SMB2: 445, MODBUS: 502, RTSP: 554 },
    ...{ MQTT: 1883, IEC: 2404, MYSQL: 3306, RDP: 3389, VNC: 5900, IRC: 6667, DNP: 20000, ENIP: 44818, CIP: 44818 },
  }),
]);

const IP_PROTOCOLS = new Map<string, number>([
  ['ICMP', IpProtocol.Icmp],
  ['IGMP', IpProtocol.Igmp],
  ['TCP', IpProtocol.Tcp],
  ['UDP', IpProtocol.Udp],
  ['ICMPV6', IpProtocol.Icmpv6],
  ...Object.entries({ GRE: 47, ESP: 50, AH: 51, EIGRP: 88, OSPF: 89, PIM: 103, VRRP: 112, SCTP: 132 }),
]);

/** Looks up "DHCPv6" as it is, "TLSv1.2" as TLS and "Modbus/TCP" as Modbus. */
function lookUp<Value>(table: Map<string, Value>, name: string): Value | undefined {
  const upper = name.toUpperCase();
  return table.get(upper) ?? table.get(upper.replace(/(V\d|[ /-]).*/, ''));
}

export const listedService = (name: string): ListedService | undefined => lookUp(SERVICES, name);
export const listedIpProtocol = (name: string): number | undefined => lookUp(IP_PROTOCOLS, name);

const FLAG_LETTERS = 'FSRPAUEC';

/** From "[SYN, ACK]" in the Info text; undefined if it has no such list. */
export function flagsInInfo(info: string): number | undefined {
  const names = /\[(<None>|(?:FIN|SYN|RST|PSH|ACK|URG|EC[EN]|CWR)\b[^\]]{0,60})\]/i.exec(info)?.[1].toUpperCase();
  return names === undefined ? undefined : bitsOf(TCP_FLAG_NAMES, names.replace('ECN', 'ECE'));
}

export const flagsInLetters = (letters: string): number => bitsOf([...FLAG_LETTERS], letters);

const bitsOf = (names: string[], text: string): number =>
  names.reduce((flags, name, bit) => (text.includes(name) ? flags | (1 << bit) : flags), 0);

export const FLAG_COLUMNS = [
  ['fin', TcpFlag.Fin],
  ['syn', TcpFlag.Syn],
  ['reset', TcpFlag.Rst],
  ['push', TcpFlag.Psh],
  ['ack', TcpFlag.Ack],
] as const;

/** "443 → 5012 [ACK]", with whatever an export or an encoding has made of the arrow, or "https(443) → 5012". */
const PORTS = /(?:^|\] ?)(?:[\w-]+ ?\()?(\d{1,5})\)?\s*[^\w\s[]{1,6}\s*(?:[\w-]+ ?\()?(\d{1,5})\)?\s+(?:\[|Len=)/i;
const SPELLED_PORTS = /^Source port: (\d+)\s+Destination port: (\d+)/i;

export function portsInInfo(info = ''): [source: number, destination: number] | undefined {
  const match = PORTS.exec(info.slice(0, 200)) ?? SPELLED_PORTS.exec(info);
  return match ? [Number(match[1]) & 0xffff, Number(match[2]) & 0xffff] : undefined;
}

/** The Info text, then the type and code in ICMP and in ICMPv6. */
const ICMP_MESSAGES: [text: string, type: number, code: number, type6: number, code6: number][] = [
  ['echo (ping) request', 8, 0, 128, 0],
  ['echo (ping) reply', 0, 0, 129, 0],
  ['port unreachable', 3, 3, 1, 4],
  ['protocol unreachable', 3, 2, 4, 1],
  ['network unreachable', 3, 0, 1, 0],
  ['fragmentation needed', 3, 4, 2, 0],
  ['packet too big', 3, 4, 2, 0],
  ['administratively', 3, 13, 1, 1],
  ['unreachable', 3, 1, 1, 3],
  ['exceeded', 11, 0, 3, 0],
  ['redirect', 5, 0, 137, 0],
  ['timestamp request', 13, 0, 255, 0],
  ['timestamp reply', 14, 0, 255, 0],
  ['router solicitation', 10, 0, 133, 0],
  ['router advertisement', 9, 0, 134, 0],
  ['neighbor solicitation', 255, 0, 135, 0],
  ['neighbor advertisement', 255, 0, 136, 0],
  ['multicast listener query', 255, 0, 130, 0],
  ['multicast listener', 255, 0, 143, 0],
];

export function icmpInInfo(info: string, protocol: number): [type: number, code: number] | undefined {
  const lower = info.toLowerCase();
  const message = ICMP_MESSAGES.find(([text]) => lower.includes(text));
  return message && (protocol === IpProtocol.Icmp ? [message[1], message[2]] : [message[3], message[4]]);
}

export interface ListedArp {
  operation: number;
  sender: string;
  /** A reply's Info does not name it. */
  target?: string;
  senderMac?: string;
}

export function arpInInfo(info: string): ListedArp | undefined {
  const request = /^Who has ([\d.]+)\?\s+(?:Tell ([\d.]+))?/i.exec(info);
  if (request) return { operation: 1, sender: request[2] ?? '0.0.0.0', target: request[1] };
  const reply = /^([\d.]+) is at (\S+)/i.exec(info);
  if (reply) return { operation: 2, sender: reply[1], senderMac: reply[2] };
  const own = /^(?:Gratuitous ARP|ARP Announcement) for ([\d.]+)( \(Reply\))?/i.exec(info);
  return own ? { operation: own[2] ? 2 : 1, sender: own[1], target: own[1] } : undefined;
}
