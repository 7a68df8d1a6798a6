import { beacons } from './botnet/beacon.ts';
import { generatedDomains, peerSearches } from './botnet/peer-search.ts';
import { spreading } from './botnet/spreading.ts';
import { controlCommands } from './control/commands.ts';
import { gooseSpoofing } from './control/goose-spoofing.ts';
import { lateralConnections } from './control/lateral-connection.ts';
import type { Detector } from './detector.ts';
import { arpFloods } from './dos/arp-flood.ts';
import { packetFloods } from './dos/packet-flood.ts';
import { serviceFloods } from './dos/service-flood.ts';
import { bulkUploads } from './exfiltration/bulk-upload.ts';
import { directDnsTunnels } from './exfiltration/direct-dns-tunnel.ts';
import { dnsTunnels } from './exfiltration/dns-tunnel.ts';
import { icmpTunnels } from './exfiltration/icmp-tunnel.ts';
import { arpPoisoning } from './mitm/arp-poisoning.ts';
import { ndpPoisoning, rogueDhcp } from './mitm/false-announcements.ts';
import { passwordGuessing } from './password-guessing.ts';
import { repeatedQueries } from './repeated-queries.ts';
import { oddFlags } from './scan/odd-flags.ts';
import { portScans } from './scan/port-scan.ts';
import { sweeps } from './scan/sweep.ts';

/** The more telling explanation goes first: a fast tunnel or guesser is not also a flood, nor a flood a scan. */
export const DETECTORS: Detector[] = [
  arpPoisoning,
  ndpPoisoning,
  rogueDhcp,
  dnsTunnels,
  directDnsTunnels,
  icmpTunnels,
  passwordGuessing,
  controlCommands,
  gooseSpoofing,
  packetFloods,
  arpFloods,
  portScans,
  sweeps,
  spreading,
  oddFlags,
  serviceFloods,
  repeatedQueries,
  peerSearches,
  generatedDomains,
  lateralConnections,
  beacons,
  bulkUploads,
];
