import type { Health } from '../../shared/analysis.ts';
import { formatCount, formatDuration, formatPercent, plural } from '../../shared/format.ts';
import { Application } from '../decode/application/applications.ts';
import { WIFI_WITHOUT_DATA } from '../decode/link/wifi.ts';
import { IpProtocol, Outcome } from '../decode/packet.ts';
import type { Reading } from '../decode/read-packets.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { CLIENT, LINK, SERVER, Statement, Trait } from '../traffic/traffic.ts';
import type { DeviceGraph } from './device-graph.ts';
import { FlowState } from './flow-states.ts';

const OUTCOMES = {
  [Outcome.Truncated]: 'truncated',
  [Outcome.Malformed]: 'damaged',
  [Outcome.Unsupported]: 'unsupported',
} as const;
const TUNNEL_LIMIT = 50;
/** Below this share of frames understood, silence says nothing about the capture. */
const UNDERSTOOD_SHARE = 0.2;
const SHORT_SECONDS = 300;

/** Accounts for every frame, and says how far a verdict can be trusted. */
export function healthOf(graph: DeviceGraph, reading: Reading): Health {
  const { frames: counts } = graph.traffic;
  const { badChecksums } = graph.damage;
  const reasons: Health['reasons'] = counts.faults.map(({ outcome, reason, frames }) => ({
    outcome: OUTCOMES[outcome as keyof typeof OUTCOMES],
    reason,
    frames,
  }));
  if (badChecksums > 0)
    reasons.push({ outcome: 'damaged', reason: 'wrong IPv4 header checksum', frames: badChecksums });
  const frames = {
    decoded: counts.decoded - badChecksums,
    truncated: 0,
    damaged: 0,
    unsupported: 0,
    duplicated: counts.duplicated,
  };
  for (const { outcome, frames: count } of reasons) frames[outcome] += count;
  reasons.sort((a, b) => b.frames - a.frames);

  const oneWayShare = oneWayShareOf(graph);
  return {
    frames,
    reasons,
    oneWayShare,
    clockJumps: reading.clockJumps,
    tunnels: tunnelsOf(graph),
    limits: [...reading.limits, ...limitsOf(graph, reading, frames, oneWayShare)],
    unanalysable: reading.unreadable ?? whyUnanalysable(graph, reading, frames, reasons),
  };
}

function oneWayShareOf({ traffic: { flows }, flowState, flowLink }: DeviceGraph): number {
  let [conversations, oneWay] = [0, 0];
  for (let flow = 0; flow < flows.count; flow++) {
    if (flows.protocol[flow] !== IpProtocol.Tcp || flowState[flow] !== FlowState.Established || flowLink[flow] < 0)
      continue;
    if (flows.packets[2 * flow + CLIENT] + flows.packets[2 * flow + SERVER] < 3) continue;
    conversations++;
    if (flows.packets[2 * flow + CLIENT] === 0 || flows.packets[2 * flow + SERVER] === 0) oneWay++;
  }
  return oneWay / Math.max(1, conversations);
}

function tunnelsOf({ traffic: { statements, addresses, texts } }: DeviceGraph): Health['tunnels'] {
  const rows: number[] = [];
  for (let row = 0; row < statements.count; row++) if (statements.kind[row] === Statement.Tunnel) rows.push(row);
  return rows
    .sort((a, b) => statements.packets[b] - statements.packets[a])
    .slice(0, TUNNEL_LIMIT)
    .map((row) => ({
      kind: texts[statements.detail[row]],
      source: addressText(addresses.keys, statements.address[row]),
      destination: addressText(addresses.keys, statements.value[row]),
      frames: statements.packets[row],
    }));
}

function* limitsOf(
  graph: DeviceGraph,
  reading: Reading,
  frames: Health['frames'],
  oneWayShare: number,
): Iterable<string> {
  const { flows, paths, folds } = graph.traffic;
  if (flows.count === 0) return;
  const seconds = graph.end - graph.start;
  if (seconds < SHORT_SECONDS)
    yield `It covers only ${formatDuration(seconds)}, too little to show slow scans, slow guessing or beacons.`;
  if (oneWayShare >= 0.05)
    yield `${formatPercent(oneWayShare)} of TCP conversations appear in one direction only, so counts are lower bounds and an answer may have been missed.`;
  if (paths.sourceMac.every((mac) => mac === 0) && !reading.isPacketList)
    yield 'It has no MAC addresses, so forged sources cannot be traced and each IP address counts as one device.';
  if (frames.damaged > 0)
    yield `${plural(frames.damaged, 'frame is', 'frames are')} damaged. Addresses that occur only in those are not listed as hosts.`;
  if (frames.truncated > 0)
    yield `${plural(frames.truncated, 'frame is', 'frames are')} cut off inside a header. Capture again with a larger snap length.`;
  if (frames.unsupported * 20 > reading.capture.packets)
    yield `${plural(frames.unsupported, 'frame')} of protocols that are not read had no part in the verdict.`;
  const mirrored = frames.duplicated - (reading.packetsSeenTwice ?? 0);
  if (mirrored > 0)
    yield `${plural(mirrored, 'frame repeats', 'frames repeat')} the one before, as on a mirror port. Detection counts each once; a filter's count includes them.`;
  let folded = 0;
  for (let flow = 0; flow < flows.count; flow++)
    if (flows.traits[flow] & Trait.Folded) folded += flows.packets[2 * flow] + flows.packets[2 * flow + 1];
  if (folded > 0) {
    yield `${formatCount(folded)} packets were summed without their ${folds.length > 0 ? 'own address or ' : ''}client port, to bound memory. All are counted, but a quieter attack among them could be missed${folds.length > 0 ? ', and the number of their addresses is an estimate within about 1%' : ''}.`;
  }
}

function whyUnanalysable(
  { traffic }: DeviceGraph,
  { capture, packetsLeftOut = 0 }: Reading,
  frames: Health['frames'],
  reasons: Health['reasons'],
): string | null {
  if (capture.packets === 0)
    return 'This capture cannot be analysed, because it holds no packets. Check the interface and the capture filter, and capture again.';
  const { flows } = traffic;
  let understood = packetsLeftOut;
  // Beacons and the link's own protocols can outnumber the traffic by far, and count for neither side.
  let aside = reasons.find(({ reason }) => reason === WIFI_WITHOUT_DATA)?.frames ?? 0;
  for (let flow = 0; flow < flows.count; flow++) {
    const packets = flows.packets[2 * flow + CLIENT] + flows.packets[2 * flow + SERVER];
    if (flows.protocol[flow] === LINK && flows.application[flow] !== Application.Goose) aside += packets;
    else understood += packets;
  }
  understood = Math.min(understood, frames.decoded);
  if (understood > 0 && understood >= UNDERSTOOD_SHARE * (capture.packets - frames.duplicated - aside)) return null;
  const [main] = reasons;
  const cause = main ? `most are ${main.outcome} (${main.reason})` : 'the rest carry neither IP nor ARP';
  const remedy =
    main?.outcome === 'truncated'
      ? 'Capture again with a snap length of 256 bytes or more.'
      : 'Capture where the IP traffic passes, such as a mirror port or the gateway.';
  return `This capture cannot be analysed, because only ${formatCount(understood)} of its ${plural(capture.packets, 'frame')} could be used: ${cause}. ${remedy}`;
}
