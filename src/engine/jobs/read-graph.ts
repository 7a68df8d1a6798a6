import type { JobContext } from '../../shared/job.ts';
import { listInputs } from '../capture/inputs.ts';
import { readPackets, type HashOptions, type Reading } from '../decode/read-packets.ts';
import { buildDeviceGraph, type DeviceGraph, type NetworkOptions } from '../graph/device-graph.ts';
import { isSummary } from '../summaries/signature.ts';
import { TrafficRecorder } from '../traffic/traffic-recorder.ts';
import type { Traffic } from '../traffic/traffic.ts';

export type ReadOptions = JobContext & NetworkOptions & HashOptions;

/** Of captures, summaries, or both. */
export async function readGraph(
  paths: string[],
  options: ReadOptions = {},
): Promise<{ graph: DeviceGraph; reading: Reading }> {
  const { traffic, reading } = await readTraffic(paths, options);
  return { graph: buildDeviceGraph(traffic, options), reading };
}

export async function readTraffic(
  paths: string[],
  options: ReadOptions,
): Promise<{ traffic: Traffic; reading: Reading }> {
  const recording = listInputs(paths, () => {}).some(isSummary)
    ? await (await import('./read-summaries.ts')).readWithSummaries(paths, { ...options, whileHashing: undefined })
    : await recordCaptures(paths, options);
  options.onProgress?.({ stage: 'Sorting out devices', done: 0, total: null, unit: 'steps' });
  return recording;
}

export async function recordCaptures(
  paths: string[],
  options: ReadOptions,
): Promise<{ recorder: TrafficRecorder; traffic: Traffic; reading: Reading }> {
  const recorder = new TrafficRecorder();
  const reading = await readPackets(paths, (packet) => recorder.add(packet), options);
  for (const { address, name } of reading.names) recorder.addName(address, name);
  return { recorder, traffic: recorder.traffic, reading };
}
