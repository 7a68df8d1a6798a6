import { statSync } from 'node:fs';
import type { CaptureFile } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import type { JobContext } from '../../shared/job.ts';
import { hasSummaries, NO_PACKETS_IN_SUMMARIES } from '../../shared/summary.ts';
import { hashInputs } from '../capture/hash-inputs.ts';
import { listInputs, STANDARD_INPUT } from '../capture/inputs.ts';
import { orderInputs, type OrderedInput } from '../capture/order-inputs.ts';
import { PacketReader, type Bookmark } from '../decode/packet-reader.ts';
import type { Packet } from '../decode/packet.ts';

const FRAMES_BETWEEN_BOOKMARKS = 16_384;
const REMEMBERED_CAPTURES = 8;

/** A file of an analysed capture is no longer where, or what, it was. */
export class CaptureMissingError extends InputError {
  readonly file: CaptureFile;

  constructor(file: CaptureFile, message: string) {
    super(message);
    this.file = file;
  }
}

interface Index {
  inputs: OrderedInput[];
  /** In frame order, each with the latest time of any frame up to it. */
  bookmarks: (Bookmark & { latestTime: number })[];
}

const indexes = new Map<string, Index>();

export interface Start {
  /** Frames up to this number are not needed. */
  after?: number;
  /** Nor are those before this time. */
  time?: number;
}

/**
 * Reads an analysed capture again until `visit` returns true. It begins at the last known place before `start`,
 * so `visit` may still meet earlier frames. Places are noted on the way, and kept for the life of the process.
 */
export async function revisitCapture(
  files: CaptureFile[],
  { after = 0, time = -Infinity }: Start,
  visit: (packet: Packet) => boolean,
  context: JobContext,
): Promise<void> {
  const { inputs, bookmarks } = await indexOf(files, context.signal);
  // Strictly before, so that the frames which a wanted one may be a copy of are nearly always met too.
  const from = bookmarks.findLast(({ number, latestTime }) => number < after - 1 || latestTime < time);
  const reader = new PacketReader(inputs, context);
  let latestTime = from?.latestTime ?? -Infinity;
  await reader.read((packet) => {
    if (packet.time > latestTime) latestTime = packet.time;
    if (packet.number % FRAMES_BETWEEN_BOOKMARKS === 0 && packet.number > (bookmarks.at(-1)?.number ?? 0)) {
      const bookmark = reader.bookmark();
      if (bookmark) bookmarks.push({ ...bookmark, latestTime });
    }
    if (visit(packet)) reader.stop();
  }, from);
}

async function indexOf(files: CaptureFile[], signal?: AbortSignal): Promise<Index> {
  if (hasSummaries(files)) throw new InputError(NO_PACKETS_IN_SUMMARIES);
  const key = JSON.stringify(files.map((file) => [file.path, file.sha256, modifiedTime(file)]));
  const paths = files.map(({ path }) => path);
  const index = indexes.get(key) ?? { inputs: (await orderInputs(paths, signal)).inputs, bookmarks: [] };
  indexes.delete(key);
  indexes.set(key, index);
  if (indexes.size > REMEMBERED_CAPTURES) indexes.delete(indexes.keys().next().value!);
  return index;
}

function modifiedTime(file: CaptureFile): number {
  const stats = file.path === STANDARD_INPUT ? undefined : statSync(file.path, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.size === file.size) return stats.mtimeMs;
  const cause =
    file.path === STANDARD_INPUT
      ? 'The capture came from standard input, so its packets cannot be read again.'
      : `${file.name} ${stats ? 'has changed since it was analysed' : `is no longer at ${file.path}`}.`;
  throw new CaptureMissingError(file, cause);
}

/** Throws unless the file at `path` is the one that was analysed. */
export async function checkCaptureFile(
  file: CaptureFile,
  path = file.path,
  { signal }: JobContext = {},
): Promise<void> {
  if (path === file.path) modifiedTime(file);
  const [input, ...others] = listInputs([path], () => {});
  const isSame =
    others.length === 0 &&
    input?.stats?.size === file.size &&
    (await hashInputs([input], signal)).get(input.path) === file.sha256;
  if (isSame) return;
  const cause =
    path === file.path ? `${file.name} has changed since it was analysed` : `${path} is not the analysed ${file.name}`;
  throw new CaptureMissingError(file, `${cause}: the SHA-256 differs.`);
}
