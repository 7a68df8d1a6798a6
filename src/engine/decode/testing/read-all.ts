import type { PacketRow } from '../../../shared/packets.ts';
import { packetRow } from '../describe/packet-row.ts';
import { readPackets, type Reading } from '../read-packets.ts';

export async function readAll(
  paths: string | string[],
  options: Parameters<typeof readPackets>[2] = {},
): Promise<Reading & { rows: PacketRow[] }> {
  const rows: PacketRow[] = [];
  return { ...(await readPackets([paths].flat(), (packet) => void rows.push(packetRow(packet)), options)), rows };
}
