import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { PACKET_LIST } from '../capture/frame.ts';
import { listInputs, UnusableInput, type Input } from '../capture/inputs.ts';
import type { RecordPosition } from '../capture/records.ts';
import { DuplicateFinder } from '../decode/duplicates.ts';
import { PacketReader } from '../decode/packet-reader.ts';
import type { JobContext } from '../../shared/job.ts';
import { throwIfDamaged } from './damage.ts';
import type { TrafficWindow } from './traffic-window.ts';

const PROBE_BYTES = 4096;
const PACKETS_BETWEEN_CHECKS = 1024;
/** A file that cannot be read may only be half written, until it has stayed as it is for this long. */
const PATIENCE_MILLISECONDS = 3000;
/** Places in files that are gone are kept for a while, since a file can come back renamed or compressed. */
const ABSENT_FILES_KEPT = 1000;

/** How far each file has been read. A capture is known by its format and first frame, whatever its name and compression. */
export interface Places {
  byCapture: Map<string, RecordPosition>;
  /** By path, as it was when last read to its end. */
  byPath: Map<string, { stamp: string; capture: string | null }>;
}

export const noPlaces = (): Places => ({ byCapture: new Map(), byPath: new Map() });

interface FirstFrame {
  capture: string;
  firstTime: number;
}

export interface FollowedFilesOptions extends JobContext {
  notify: (text: string) => void;
  /** Nothing is being written, so a file that cannot be read now never will be. */
  isFinished: boolean;
  /** Reading stops once the window has been given about this many packets. */
  packetLimit?: number;
}

const stampOf = ({ stats }: Input): string => `${stats!.ino} ${stats!.size} ${stats!.mtimeMs} ${stats!.mode}`;

/** Reads what is new in a growing file, or in a folder of rotated ones. */
export class FollowedFiles {
  private readonly path: string;
  private readonly places: Places;
  private readonly window: TrafficWindow;
  private readonly options: FollowedFilesOptions;
  private readonly duplicates = new DuplicateFinder();
  /** Changed and not yet read to their end, the earliest capture first. */
  private waiting: (Input & FirstFrame)[] = [];
  /** By capture, the names of those that were found changed and have not been read to their end since. */
  private readonly unfinished = new Map<string, string>();
  private troubles = new Map<string, { stamp: string; since: number }>();

  constructor(path: string, places: Places, window: TrafficWindow, options: FollowedFilesOptions) {
    this.path = path;
    this.places = places;
    this.window = window;
    this.options = options;
  }

  /** False if there is more to read at once, as when the window is full or the signal aborted. */
  async readNew(): Promise<boolean> {
    if (this.waiting.length === 0) this.waiting = await this.findChanged();
    while (this.waiting.length > 0) {
      if (this.mustStop()) return false;
      const [input] = this.waiting;
      const isDone = await this.readOn(input).catch((error) => this.tolerate(input, error) ?? true);
      if (!isDone) return false;
      this.waiting.shift();
    }
    // One that went before its turn may have come back compressed, and a single run has no next look.
    return !(this.options.isFinished && this.unfinished.size > 0);
  }

  private mustStop(): boolean {
    const { signal, packetLimit = Infinity } = this.options;
    return this.window.isFull || this.window.packets >= packetLimit || signal?.aborted === true;
  }

  private list(): Input[] {
    try {
      return listInputs([this.path], () => {}).filter(({ stats }) => stats);
    } catch (error) {
      // A writer may remove its file before it begins the next.
      if (!(error instanceof UnusableInput)) throw error;
      this.options.notify(`${error.message} Waiting for it.`);
      return [];
    }
  }

  private async findChanged(): Promise<(Input & FirstFrame)[]> {
    const inputs = this.list();
    const changed: (Input & FirstFrame)[] = [];
    for (const input of inputs) {
      if (this.places.byPath.get(input.path)?.stamp === stampOf(input) || this.options.signal?.aborted) continue;
      const first = await probe(input).catch((error) => this.tolerate(input, error));
      if (first) changed.push({ ...input, ...first });
    }
    if (inputs.length > 0) this.forgetAbsent(new Set(inputs.map(({ path }) => path)));
    if (!this.options.signal?.aborted) this.noteUnfinished(changed);
    return changed.sort((first, second) => first.firstTime - second.firstTime);
  }

  /** A ring can turn faster than it is read. */
  private noteUnfinished(changed: (Input & FirstFrame)[]): void {
    for (const { capture } of changed) this.unfinished.delete(capture);
    for (const name of this.unfinished.values()) {
      this.options.notify(`${name} was removed or overwritten before it was read to its end.`);
    }
    this.unfinished.clear();
    for (const { capture, name } of changed) this.unfinished.set(capture, name);
  }

  private async readOn(input: Input): Promise<boolean> {
    // While it waited its turn, a ring buffer may have put another capture under its name.
    const capture = (await probe(input))?.capture;
    if (!capture) return true;
    const { window, places, duplicates } = this;
    const from = places.byCapture.get(capture);
    const reader = new PacketReader([{ ...input, firstTime: -Infinity }], {
      duplicates,
      onProgress: this.options.onProgress,
    });
    const reached = (position: RecordPosition): void => {
      // A file that is being compressed ends before the place reached in its original.
      if (position.offset > (from?.offset ?? 0)) places.byCapture.set(capture, position);
    };
    await reader.read(
      (packet) => {
        window.add(packet);
        if (window.packets % PACKETS_BETWEEN_CHECKS !== 0) return;
        reached(reader.bookmark()!.position.strands[0].position);
        if (this.mustStop()) reader.stop();
      },
      from && { number: 0, position: { started: 1, strands: [{ index: 0, time: -Infinity, position: from }] } },
    );
    const [finished] = reader.timeline.finished;
    if (!finished) return false;
    reached(finished.end!);
    this.unfinished.delete(capture);
    window.addNames(finished.names);
    throwIfDamaged(input, finished);
    places.byPath.set(input.path, { stamp: stampOf(input), capture });
    return true;
  }

  /** Tries again later. Trouble that lasts ends the following of one file, and is only told of one in a folder. */
  private tolerate(input: Input, error: unknown): undefined {
    if (!(error instanceof UnusableInput)) throw error;
    if (!existsSync(input.path)) return;
    const stamp = stampOf(input);
    const known = this.troubles.get(input.path);
    const isAlike = known && (known.stamp === stamp || !isCompressing(error));
    const since = isAlike ? known.since : performance.now();
    this.troubles.set(input.path, { stamp, since });
    const isEmptyYet = input.stats!.size < PROBE_BYTES && /is empty|cut off/.test(error.why);
    if (isEmptyYet || (!this.options.isFinished && performance.now() - since < PATIENCE_MILLISECONDS)) return;
    if (!input.folder && this.window.packets === 0) throw error;
    this.options.notify(error.message);
    for (const [capture, name] of this.unfinished) if (name === input.name) this.unfinished.delete(capture);
    this.places.byPath.set(input.path, { stamp, capture: this.places.byPath.get(input.path)?.capture ?? null });
  }

  private forgetAbsent(present: Set<string>): void {
    const { byPath, byCapture } = this.places;
    for (const known of [byPath, this.troubles]) {
      for (const path of known.keys()) if (!present.has(path)) known.delete(path);
    }
    if (byCapture.size <= present.size + ABSENT_FILES_KEPT) return;
    const inUse = new Set(byPath.values().map(({ capture }) => capture));
    const absent = [...byCapture.keys()].filter((capture) => !inUse.has(capture));
    for (const capture of absent.slice(0, -ABSENT_FILES_KEPT)) byCapture.delete(capture);
  }
}

const isCompressing = ({ why }: UnusableInput): boolean => /gzip|zstd/.test(why);

/** Null while it has no whole frame. */
async function probe(input: Input): Promise<FirstFrame | null> {
  let first: FirstFrame | null = null;
  const reader = new PacketReader([{ ...input, firstTime: -Infinity }], { chunkBytes: PROBE_BYTES });
  await reader.read(({ linkType, bytes, start, end, seconds, nanoseconds, time }) => {
    if (linkType === PACKET_LIST) throw new UnusableInput(input.name, 'it is a packet list, which cannot be followed');
    // A place in a pcap file means nothing in its copy as pcapng, whose places alone carry a state.
    const format = reader.bookmark()!.position.strands[0].position.state ? 'pcapng' : 'pcap';
    first = {
      capture: `${format} ${seconds}.${nanoseconds} ${hash('sha1', bytes.subarray(start, end), 'base64')}`,
      firstTime: time,
    };
    reader.stop();
  });
  throwIfDamaged(input, reader.timeline.finished[0]);
  return first;
}
