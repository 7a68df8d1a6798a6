// Packets are never stored: these read them again from the files of an analysed capture.
import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import type { CaptureFile } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import type { PacketDetail, PacketPage, PacketRow } from '../../shared/packets.ts';
import { PACKET_LIST } from '../capture/frame.ts';
import { PcapngWriter } from '../capture/pcapng-writer.ts';
import { packetDetail } from '../decode/describe/packet-detail.ts';
import { packetRow } from '../decode/describe/packet-row.ts';
import type { Packet } from '../decode/packet.ts';
import { revisitCapture } from './revisit-capture.ts';

export { CaptureMissingError, checkCaptureFile } from './revisit-capture.ts';

export interface PageRequest {
  matches?: (packet: Packet) => boolean;
  /** A frame number; the page starts behind it. */
  after?: number;
  limit: number;
  window?: { start: number; end: number };
}

export async function listPackets(
  files: CaptureFile[],
  request: PageRequest,
  context: JobContext = {},
): Promise<PacketPage> {
  const { matches, after = 0, limit, window: { start, end } = { start: -Infinity, end: Infinity } } = request;
  const rows: PacketRow[] = [];
  const visit = (packet: Packet): boolean => {
    const isInRange = packet.number > after && packet.time >= start && packet.time <= end;
    return isInRange && (!matches || matches(packet)) && rows.push(packetRow(packet)) >= limit;
  };
  await revisitCapture(files, { after, time: start }, visit, context);
  const last = rows.length >= limit ? rows.at(-1)!.number : Infinity;
  return { rows, next: last < files.reduce((sum, { packets }) => sum + packets, 0) ? last : null };
}

export async function readPacketDetail(
  files: CaptureFile[],
  number: number,
  context: JobContext = {},
): Promise<PacketDetail> {
  let detail: PacketDetail | undefined;
  const visit = (packet: Packet): boolean => {
    if (packet.number === number) detail = packetDetail(packet);
    return packet.number >= number;
  };
  await revisitCapture(files, { after: number - 1 }, visit, context);
  if (!detail) throw new InputError(`The capture has no frame ${formatCount(number)}.`);
  return detail;
}

export interface Slice {
  path: string;
  /** Shown in Wireshark's capture file properties. */
  comment?: string;
}

/** Calls `add` with the index of each slice that the packet belongs in. */
export type Sorter = (packet: Packet, add: (slice: number) => void) => void;

/** Writes each slice as pcapng, all in one pass, and says how many frames each got. A failure leaves none behind. */
export async function writeSlices(
  files: CaptureFile[],
  slices: Slice[],
  sort: Sorter,
  context: JobContext = {},
): Promise<number[]> {
  for (const { path } of slices) {
    const original = files.find((file) => isSameFile(file.path, path));
    if (original) throw new InputError(`${original.name} is the capture itself. Choose another name for the packets.`);
  }
  const writers: PcapngWriter[] = [];
  let current: Packet;
  const add = (slice: number): void => writers[slice].add(current);
  const visit = (packet: Packet): boolean => {
    if (packet.linkType === PACKET_LIST) throw new InputError('A packet list holds no packets to export.');
    sort((current = packet), add);
    return false;
  };
  // Written beside their places and moved in at the end, so that a failure also spares what was there before.
  const drafts = slices.map(({ path }) => `${path}.${process.pid}.part`);
  try {
    slices.forEach(({ comment }, index) => writers.push(new PcapngWriter(drafts[index], comment)));
    await revisitCapture(files, {}, visit, context);
    writers.forEach((writer) => writer.finish());
    slices.forEach(({ path }, index) => renameSync(drafts[index], path));
    return writers.map(({ frames }) => frames);
  } finally {
    drafts.forEach((draft) => rmSync(draft, { force: true }));
  }
}

const isSameFile = (first: string, second: string): boolean =>
  existsSync(first) && existsSync(second) && realpathSync.native(first) === realpathSync.native(second);
