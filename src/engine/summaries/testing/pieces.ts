// Cuts a capture as rotation or a second sensor would, and summarises the pieces.
import type { LiveFinding } from '../../../shared/following.ts';
import { PcapngWriter } from '../../capture/pcapng-writer.ts';
import type { Packet } from '../../decode/packet.ts';
import { readPackets } from '../../decode/read-packets.ts';
import { summarize } from '../../jobs/summarize.ts';

/** Writes the frames that each test keeps to "PREFIX-0.pcapng" and so on. */
export async function writePieces(
  path: string,
  prefix: string,
  tests: ((packet: Packet) => boolean)[],
): Promise<string[]> {
  const paths = tests.map((_, index) => `${prefix}-${index}.pcapng`);
  const writers = paths.map((piece) => new PcapngWriter(piece));
  await readPackets([path], (packet) => tests.forEach((keeps, index) => keeps(packet) && writers[index].add(packet)));
  for (const writer of writers) writer.finish();
  return paths;
}

/** Into equal stretches of time. */
export async function cutByTime(path: string, prefix: string, count: number): Promise<string[]> {
  const { capture } = await readPackets([path], () => {});
  const [first, last] = [capture.firstTime, capture.lastTime].map((time) => Date.parse(time!) / 1000);
  const pieceOf = ({ time }: Packet): number =>
    Math.min(count - 1, Math.floor(((time - first) / (last - first)) * count));
  const tests = Array.from({ length: count }, (_, index) => (packet: Packet) => pieceOf(packet) === index);
  return writePieces(path, prefix, tests);
}

export async function summarizeEach(paths: string[], sites: string[] = []): Promise<string[]> {
  for (const [index, path] of paths.entries()) await summarize([path], `${path}.gctsum`, { site: sites[index] });
  return paths.map((path) => `${path}.gctsum`);
}

/** What must agree for two analyses to have the same findings. */
export const essentialsOf = (findings: LiveFinding[]): object[] =>
  findings
    .map(({ id, kind, severity, confidence, title, sources, targets, start, end, filter, packets }) => ({
      ...{ id, kind, severity, confidence, title, start, end, filter, packets },
      sources: sources.toSorted(),
      targets: targets.toSorted(),
    }))
    .sort((first, second) => first.id.localeCompare(second.id));
