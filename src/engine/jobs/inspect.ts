import type { Capture, Health } from '../../shared/analysis.ts';
import type { JobContext } from '../../shared/job.ts';
import { formatAddress } from '../decode/address.ts';
import { CARRIER_SOURCE, isIp, SOURCE } from '../decode/packet.ts';
import { readPackets } from '../decode/read-packets.ts';
import { buildDeviceGraph } from '../graph/device-graph.ts';
import { healthOf } from '../graph/health.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { TrafficRecorder } from '../traffic/traffic-recorder.ts';

export interface Inspection {
  capture: Capture;
  health: Health;
  /** Packets by the source of their innermost IP header, duplicates included; most packets first. */
  senders: Record<string, number>;
  /** All of them, also where `senders` is cut to the busiest. */
  senderCount: number;
}

/** What a capture holds, before anything is removed or folded. */
export async function inspectCapture(
  paths: string[],
  { maxSenders, ...context }: JobContext & { maxSenders?: number } = {},
): Promise<Inspection> {
  const recorder = new TrafficRecorder();
  const sources = new KeyIndex();
  const counts: number[] = [];
  const reading = await readPackets(
    paths,
    (packet) => {
      recorder.add(packet);
      if (!isIp(packet) && packet.tunnelDepth === 0) return;
      const row = sources.intern(packet.addresses, isIp(packet) ? SOURCE : CARRIER_SOURCE);
      if (row === counts.length) counts.push(1);
      else counts[row]++;
    },
    { ...context, hash: true },
  );
  const rows = [...counts.keys()].sort((first, second) => counts[second] - counts[first]);
  const senders = Object.fromEntries(
    rows.slice(0, maxSenders).map((row) => [formatAddress(sources.keys, row * 4), counts[row]]),
  );
  return {
    capture: reading.capture,
    health: healthOf(buildDeviceGraph(recorder.traffic, {}), reading),
    senders,
    senderCount: rows.length,
  };
}
