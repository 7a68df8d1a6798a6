import { formatCount, plural } from '../../shared/format.ts';
import type { Finding } from '../../shared/analysis.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { hostId } from '../graph/hosts.ts';
import { mergeParts } from './merge.ts';
import type { Recording } from './part.ts';
import { LEFT_OUT } from './rows.ts';

/** A score from this share of the threshold on is near it. */
export const NEAR_THRESHOLD = 0.8;

/** Only the traffic of the hosts that are a finding's source, or whose score is over `least`. */
export function keepSuspects(
  recording: Recording,
  graph: DeviceGraph,
  findings: Finding[],
  scores: Float32Array,
  least: number,
): Recording {
  const { flows, addresses, folds } = recording.traffic;
  // A command is known to be rogue by who else commands its target.
  const named = new Set(
    findings.flatMap(({ type, sources, targets }) => (type === 'protocol-abuse' ? [...sources, ...targets] : sources)),
  );
  const isSuspect = Uint8Array.from(scores, (score, host) => Number(score > least || named.has(hostId(graph, host))));
  const homes = new Int32Array(addresses.count).fill(LEFT_OUT);
  const keptFlows = new Uint8Array(flows.count);
  let packetsLeftOut = 0;
  for (let flow = 0; flow < flows.count; flow++) {
    keptFlows[flow] = isSuspect[graph.flowClient[flow]] | isSuspect[graph.flowServer[flow]];
    if (keptFlows[flow]) homes[flows.address[2 * flow]] = homes[flows.address[2 * flow + 1]] = 0;
    else packetsLeftOut += flows.packets[2 * flow] + flows.packets[2 * flow + 1];
  }
  // Who is who rests on what the gateway and the suspects were told and told others.
  graph.hosts.ofAddress.forEach((host, address) => {
    if (isSuspect[host] || graph.gateways.has(host)) homes[address] = 0;
  });
  for (const { address, peer } of folds) if (homes[address] === 0) homes[peer] = 0;
  const { traffic, askedNames } = mergeParts([{ ...recording, frames: 0, homes, keptFlows }]);
  const suspects = plural(
    isSuspect.reduce((sum, value) => sum + value, 0),
    'host',
  );
  const limit = `A summary keeps only the traffic of ${suspects} that were flagged or near the threshold at the site. It leaves out ${formatCount(packetsLeftOut)} packets, so scores differ from the site's own.`;
  const { reading, site } = recording;
  return {
    ...{ traffic, askedNames, site },
    reading: {
      ...reading,
      limits: [...reading.limits, limit],
      packetsLeftOut: (reading.packetsLeftOut ?? 0) + packetsLeftOut,
    },
  };
}
