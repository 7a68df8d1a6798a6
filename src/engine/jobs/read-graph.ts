import type { JobContext } from '../../shared/job.ts';
import { readPackets, type Reading } from '../decode/read-packets.ts';
import { buildDeviceGraph, type DeviceGraph, type NetworkOptions } from '../graph/device-graph.ts';
import { TrafficRecorder } from '../traffic/traffic-recorder.ts';

export interface ReadOptions extends JobContext, NetworkOptions {
  /** Also take each file's SHA-256. */
  hash?: boolean;
}

export async function readGraph(
  paths: string[],
  options: ReadOptions = {},
): Promise<{ graph: DeviceGraph; reading: Reading }> {
  const recorder = new TrafficRecorder();
  const reading = await readPackets(paths, (packet) => recorder.add(packet), options);
  for (const { address, name } of reading.names) recorder.addName(address, name);
  options.onProgress?.({ stage: 'Sorting out devices', done: 0, total: null, unit: 'steps' });
  return { graph: buildDeviceGraph(recorder.traffic, options), reading };
}
