import { beacons } from './botnet/beacon.ts';
import { commandChannels } from './botnet/command-channel.ts';
import { generatedDomains, peerSearches } from './botnet/peer-search.ts';
import { spreading } from './botnet/spreading.ts';
import { controlCommands } from './control/commands.ts';
import { gooseSpoofing } from './control/goose-spoofing.ts';
import { lateralConnections } from './control/lateral-connection.ts';
import type { Detector } from './detector.ts';
import { arpFloods } from './dos/arp-flood.ts';
import { cardFloods, dhcpStarvation } from './dos/card-flood.ts';
import { misusedReflectors } from './dos/misused-reflector.ts';
import { packetFloods } from './dos/packet-flood.ts';
import { serviceFloods } from './dos/service-flood.ts';
import { bulkUploads } from './exfiltration/bulk-upload.ts';
import { directDnsTunnels } from './exfiltration/direct-dns-tunnel.ts';
import { dnsTunnels } from './exfiltration/dns-tunnel.ts';
import { icmpTunnels } from './exfiltration/icmp-tunnel.ts';
import { withSendersTraced } from './forgery.ts';
import { arpPoisoning } from './mitm/arp-poisoning.ts';
import { ndpPoisoning, rogueDhcp } from './mitm/false-announcements.ts';
import { falseRedirects } from './mitm/false-redirect.ts';
import { namePoisoning } from './mitm/name-poisoning.ts';
import { passwordGuessing } from './password-guessing.ts';
import { repeatedQueries } from './repeated-queries.ts';
import { oddFlags } from './scan/odd-flags.ts';
import { portScans } from './scan/port-scan.ts';
import { protocolScans } from './scan/protocol-scan.ts';
import { sweeps } from './scan/sweep.ts';
import { webScans } from './scan/web-scan.ts';

/** The more telling explanation goes first: a fast tunnel or guesser is not also a flood, nor a flood a scan. */
export const DETECTORS: Detector[] = [
  arpPoisoning,
  ndpPoisoning,
  rogueDhcp,
  namePoisoning,
  falseRedirects,
  dnsTunnels,
  directDnsTunnels,
  icmpTunnels,
  passwordGuessing,
  controlCommands,
  gooseSpoofing,
  dhcpStarvation,
  withSendersTraced(packetFloods),
  cardFloods,
  misusedReflectors,
  arpFloods,
  withSendersTraced(portScans),
  protocolScans,
  withSendersTraced(sweeps),
  spreading,
  oddFlags,
  serviceFloods,
  webScans,
  repeatedQueries,
  peerSearches,
  generatedDomains,
  lateralConnections,
  beacons,
  commandChannels,
  bulkUploads,
];
