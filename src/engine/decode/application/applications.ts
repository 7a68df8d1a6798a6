// Which application a packet belongs to, and the decoder for each.
import { EtherType } from '../link/ethernet.ts';
import { IpProtocol, Layer3, type Packet } from '../packet.ts';
import { isBacnet, readBacnet } from './bacnet.ts';
import { isCoap, readCoap } from './coap.ts';
import { isDhcp, readDhcp } from './dhcp.ts';
import { isDnp3, isWholeDnp3Frame, readDnp3 } from './dnp3.ts';
import { DNS_HEADER, dnsMessageStart, isPlainDnsQuery, readDns, readLlmnr, readMdns } from './dns.ts';
import { isEthernetIp, readEthernetIp } from './ethernet-ip.ts';
import type { Facts } from './facts.ts';
import { isFtp, isSmtp, readFtp } from './ftp.ts';
import { readGoose } from './goose.ts';
import { isHttp, readHttp } from './http.ts';
import { isIec104, readIec104, startsIec104 } from './iec104.ts';
import * as logins from './login-outcomes.ts';
import { isMms, readMms } from './mms.ts';
import { isModbus, isModbusPoll, readModbus } from './modbus.ts';
import { isMqtt, isMqttConnect, readMqtt } from './mqtt.ts';
import { isNdp, readNdp } from './ndp.ts';
import { readNetbios } from './netbios.ts';
import { readRtsp } from './rtsp.ts';
import { isS7, readS7 } from './s7.ts';
import * as signatures from './signatures.ts';
import { isSsdp, readSsdp } from './ssdp.ts';
import { isSsh, readSsh } from './ssh.ts';
import { isTelnet, readTelnet } from './telnet.ts';
import { isTls, readTls } from './tls.ts';

/** Stored analyses and baselines hold these numbers: add at the end. */
export const Application = {
  Unknown: 0,
  Dns: 1,
  Mdns: 2,
  Llmnr: 3,
  Netbios: 4,
  Dhcp: 5,
  Ssdp: 6,
  Ndp: 7,
  Tls: 8,
  Http: 9,
  Telnet: 10,
  Ftp: 11,
  Ssh: 12,
  Mqtt: 13,
  Coap: 14,
  Modbus: 15,
  Dnp3: 16,
  Iec104: 17,
  Mms: 18,
  Goose: 19,
  S7: 20,
  EthernetIp: 21,
  Bacnet: 22,
  Ntp: 23,
  Stun: 24,
  Quic: 25,
  Rtsp: 26,
  Snmp: 27,
  Smb: 28,
  BitTorrent: 29,
  Gnutella: 30,
  Smtp: 31,
  Sip: 32,
  Dtls: 33,
  WireGuard: 34,
  Pop3: 35,
  Imap: 36,
  MySql: 37,
  Postgres: 38,
  SqlServer: 39,
  MpegTs: 40,
  NetFlow: 41,
} as const;

type Check = (packet: Packet) => boolean;

interface Protocol {
  name: string;
  read?: (packet: Packet, fromClient: boolean, facts: Facts) => void;
  /** How many packets with payload can give facts, if not all of a flow's. */
  firstPackets?: number;
  /** Content that tells the protocol on any port. */
  tcp?: Check;
  udp?: Check;
  /** Its usual ports, and a lenient check that also passes in mid-stream. */
  tcpPorts?: number[];
  udpPorts?: number[];
  onPort?: Check;
}

/** In packets. A database closes the connection after one refusal. */
const [ONE_LOGIN, MANY_LOGINS] = [16, 200];

const always: Check = () => true;
const hasDnsHeader: Check = ({ payloadLength }) => payloadLength >= DNS_HEADER;

const PROTOCOLS: Record<keyof typeof Application, Protocol> = {
  Unknown: { name: 'Unknown' },
  Dns: {
    name: 'DNS',
    read: readDns,
    udp: isPlainDnsQuery,
    tcpPorts: [53],
    udpPorts: [53],
    onPort: (packet) => dnsMessageStart(packet) >= 0,
  },
  Mdns: { name: 'mDNS', read: readMdns, udpPorts: [5353], onPort: hasDnsHeader },
  Llmnr: { name: 'LLMNR', read: readLlmnr, udpPorts: [5355], onPort: hasDnsHeader },
  Netbios: { name: 'NetBIOS', read: readNetbios, udpPorts: [137, 138], onPort: hasDnsHeader },
  Dhcp: { name: 'DHCP', read: readDhcp, udpPorts: [67, 68], onPort: isDhcp },
  Ssdp: { name: 'SSDP', read: readSsdp, udp: isSsdp, udpPorts: [1900], onPort: isSsdp },
  Ndp: { name: 'NDP', read: readNdp },
  Tls: { name: 'TLS', read: readTls, firstPackets: 3, tcp: isTls },
  Http: { name: 'HTTP', read: readHttp, tcp: isHttp },
  Telnet: { name: 'Telnet', read: readTelnet, tcp: isTelnet, tcpPorts: [23, 2323], onPort: always },
  Ftp: { name: 'FTP', read: readFtp, tcp: isFtp, tcpPorts: [21], onPort: always },
  Ssh: { name: 'SSH', read: readSsh, firstPackets: 60, tcp: isSsh, tcpPorts: [22], onPort: always },
  Mqtt: { name: 'MQTT', read: readMqtt, tcp: isMqttConnect, tcpPorts: [1883], onPort: isMqtt },
  Coap: { name: 'CoAP', read: readCoap, udpPorts: [5683], onPort: isCoap },
  Modbus: { name: 'Modbus', read: readModbus, tcp: isModbusPoll, tcpPorts: [502], udpPorts: [502], onPort: isModbus },
  Dnp3: { name: 'DNP3', read: readDnp3, tcp: isWholeDnp3Frame, tcpPorts: [20000], udpPorts: [20000], onPort: isDnp3 },
  Iec104: { name: 'IEC 104', read: readIec104, tcp: startsIec104, tcpPorts: [2404], onPort: isIec104 },
  Mms: { name: 'MMS', read: readMms, tcpPorts: [102], onPort: isMms },
  Goose: { name: 'GOOSE', read: readGoose },
  S7: { name: 'S7', read: readS7, tcp: isS7 },
  EthernetIp: { name: 'EtherNet/IP', read: readEthernetIp, tcpPorts: [44818], udpPorts: [44818], onPort: isEthernetIp },
  Bacnet: { name: 'BACnet', read: readBacnet, udp: isBacnet },
  Ntp: { name: 'NTP', udpPorts: [123], onPort: signatures.isNtp },
  Stun: { name: 'STUN', tcp: signatures.isStun, udp: signatures.isStun },
  Quic: { name: 'QUIC', udp: signatures.isQuicHandshake },
  Rtsp: {
    name: 'RTSP',
    read: readRtsp,
    firstPackets: MANY_LOGINS,
    tcp: signatures.isRtsp,
    tcpPorts: [554],
    onPort: always,
  },
  Snmp: { name: 'SNMP', udpPorts: [161, 162], onPort: signatures.isSnmp },
  Smb: {
    name: 'SMB',
    read: logins.readSmb,
    firstPackets: MANY_LOGINS,
    tcp: signatures.isSmb,
    tcpPorts: [139, 445],
    onPort: always,
  },
  BitTorrent: { name: 'BitTorrent', tcp: signatures.isBitTorrent, udp: signatures.isBitTorrent },
  Gnutella: { name: 'Gnutella', tcp: signatures.isGnutella },
  Smtp: {
    name: 'SMTP',
    read: logins.readSmtp,
    firstPackets: MANY_LOGINS,
    tcp: isSmtp,
    tcpPorts: [25, 587],
    onPort: always,
  },
  Sip: { name: 'SIP', tcp: signatures.isSip, udp: signatures.isSip },
  Dtls: { name: 'DTLS', udp: signatures.isDtls },
  WireGuard: { name: 'WireGuard', udp: signatures.isWireGuard },
  Pop3: { name: 'POP3', read: logins.readPop3, firstPackets: MANY_LOGINS, tcpPorts: [110], onPort: logins.isPop3 },
  Imap: { name: 'IMAP', read: logins.readImap, firstPackets: MANY_LOGINS, tcpPorts: [143], onPort: logins.isImap },
  MySql: { name: 'MySQL', read: logins.readMySql, firstPackets: ONE_LOGIN, tcpPorts: [3306], onPort: logins.isMySql },
  Postgres: {
    name: 'PostgreSQL',
    read: logins.readPostgres,
    firstPackets: ONE_LOGIN,
    tcpPorts: [5432],
    onPort: logins.isPostgres,
  },
  SqlServer: {
    name: 'SQL Server',
    read: logins.readSqlServer,
    firstPackets: ONE_LOGIN,
    tcpPorts: [1433],
    onPort: logins.isSqlServer,
  },
  MpegTs: { name: 'MPEG-TS', udp: signatures.isMpegTs },
  NetFlow: { name: 'NetFlow', udp: signatures.isNetFlow },
};

const BY_NUMBER = (Object.keys(Application) as (keyof typeof Application)[]).map((key) => PROTOCOLS[key]);
const READERS = BY_NUMBER.map(({ read }) => read);
const PORT_CHECKS = BY_NUMBER.map(({ onPort }) => onPort ?? always);

/** Their decoders state how a login ended, and no attempts. */
export const LOGIN_OUTCOMES_ONLY: number[] = (
  ['Smb', 'Smtp', 'Pop3', 'Imap', 'MySql', 'Postgres', 'SqlServer'] as const
).map((key) => Application[key]);

export const APPLICATION_NAMES: string[] = BY_NUMBER.map(({ name }) => name);

/** For each application, how many of a flow's packets with payload can still give facts. */
export const PACKETS_WORTH_READING: number[] = BY_NUMBER.map(({ read, firstPackets }) =>
  read ? (firstPackets ?? Infinity) : 0,
);

class Transport {
  private readonly byPort = new Uint8Array(65536);
  private readonly signatures: { application: number; matches: Check }[] = [];

  constructor(transport: 'tcp' | 'udp') {
    BY_NUMBER.forEach((protocol, application) => {
      for (const port of protocol[`${transport}Ports`] ?? []) this.byPort[port] = application;
      const matches = protocol[transport];
      if (matches) this.signatures.push({ application, matches });
    });
  }

  identifyByContent(packet: Packet): number {
    for (let index = 0; index < this.signatures.length; index++) {
      if (this.signatures[index].matches(packet)) return this.signatures[index].application;
    }
    return Application.Unknown;
  }

  identifyByPort(packet: Packet): number {
    const byDestination = this.byPort[packet.destinationPort];
    if (byDestination && PORT_CHECKS[byDestination](packet)) return byDestination;
    const bySource = this.byPort[packet.sourcePort];
    return bySource && PORT_CHECKS[bySource](packet) ? bySource : Application.Unknown;
  }
}

const tcp = new Transport('tcp');
const udp = new Transport('udp');

/** Unknown may change with a later packet: on port 102, only the third tells S7 from MMS. */
export function identify(packet: Packet): number {
  if (packet.layer3 === Layer3.Other)
    return packet.etherType === EtherType.Goose ? Application.Goose : Application.Unknown;
  if (!packet.hasTransport) return Application.Unknown;
  if (packet.protocol === IpProtocol.Icmpv6) return isNdp(packet) ? Application.Ndp : Application.Unknown;
  if (packet.payloadStart >= packet.payloadEnd) return Application.Unknown;
  // Anything may listen on a TCP port, so content comes first. On UDP the port tells apart formats that are alike.
  if (packet.protocol === IpProtocol.Tcp) return tcp.identifyByContent(packet) || tcp.identifyByPort(packet);
  if (packet.protocol === IpProtocol.Udp) return udp.identifyByPort(packet) || udp.identifyByContent(packet);
  return Application.Unknown;
}

/** Reports what the packet says. Each message in a segment counts; one that began in an earlier segment does not. */
export function readApplication(application: number, packet: Packet, fromClient: boolean, facts: Facts): void {
  READERS[application]?.(packet, fromClient, facts);
}
