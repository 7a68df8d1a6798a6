import type { PacketRow } from '../../../shared/packets.ts';
import type { TestRecord } from '../../capture/testing/containers.ts';
import { packetRow } from '../describe/packet-row.ts';
import { readPackets, type Reading } from '../read-packets.ts';

export async function readAll(
  paths: string | string[],
  options: Parameters<typeof readPackets>[2] = {},
): Promise<Reading & { rows: PacketRow[] }> {
  const rows: PacketRow[] = [];
  return { ...(await readPackets([paths].flat(), (packet) => void rows.push(packetRow(packet)), options)), rows };
}

/** Copies of a capture's frames, to write again in another form. */
export async function recordsOf(path: string): Promise<(TestRecord & { linkType: number })[]> {
  const records: (TestRecord & { linkType: number })[] = [];
  await readPackets([path], ({ bytes, start, end, seconds, nanoseconds, length, linkType }) => {
    records.push({ data: bytes.slice(start, end), seconds, nanoseconds, length, linkType });
  });
  return records;
}
