import type { Capture, Health } from '../../shared/analysis.ts';
import { REST_NOT_ANALYSED } from '../../shared/coverage.ts';
import { plural } from '../../shared/format.ts';
import { hashInputs } from '../capture/hash-inputs.ts';
import { STANDARD_INPUT, assertUnchanged, UnusableInput, type Input } from '../capture/inputs.ts';
import { orderInputs } from '../capture/order-inputs.ts';
import type { FinishedFile } from '../capture/timeline.ts';
import { formatAddressBytes } from './address.ts';
import { PacketReader, type ReaderOptions } from './packet-reader.ts';
import type { Packet } from './packet.ts';

const BROKEN_FILES_NAMED = 10;

export interface Reading {
  /** Its files are in the order of their first frames. Without `hash`, only a pipe has its `sha256`. */
  capture: Capture;
  /** What this capture cannot show, in sentences. */
  limits: string[];
  clockJumps: Health['clockJumps'];
  /** From pcapng's name resolution blocks. */
  names: { address: string; name: string }[];
  isPacketList: boolean;
  /** Why no verdict is possible, and what to do about it. */
  unreadable: string | null;
  /** In summaries: packets that were understood but not kept, and those that a second sensor saw too. */
  packetsLeftOut?: number;
  packetsSeenTwice?: number;
}

export interface HashOptions {
  /** Also take each file's SHA-256. */
  hash?: boolean;
  /** Takes over the wait for the hashes, so as to work on meanwhile. The files have theirs once it is over. */
  whileHashing?: (hashed: Promise<void>) => void;
}

/** Hands every record of the files, folders or standard input ("-") to `visit`, as one timeline. */
export async function readPackets(
  paths: string[],
  visit: (packet: Packet) => void,
  options: ReaderOptions & HashOptions = {},
): Promise<Reading> {
  const { inputs, notes } = await orderInputs(paths, options.signal);
  const reader = new PacketReader(inputs, options);
  const failed = new AbortController();
  const hashSignal = AbortSignal.any(options.signal ? [failed.signal, options.signal] : [failed.signal]);
  const hashes = options.hash ? hashInputs(inputs, hashSignal) : undefined;
  // A failure of theirs is reported below, unless reading fails first.
  hashes?.catch(() => {});
  try {
    await reader.read(visit);
    if (hashes) inputs.forEach(assertUnchanged);
    const reading = readingOf(reader, inputs, notes);
    const hashed = hashes?.then((byPath) => addHashes(reading.capture.files, inputs, byPath));
    if (hashed && options.whileHashing) options.whileHashing(hashed);
    else await hashed;
    return reading;
  } catch (error) {
    failed.abort();
    throw error;
  }
}

function addHashes(files: Capture['files'], inputs: Input[], byPath: Map<string, string | null>): void {
  inputs.forEach((input, index) => {
    if (!input.stats) return;
    assertUnchanged(input);
    const sha256 = byPath.get(input.path);
    if (!sha256) throw new UnusableInput(input.name, 'it could not be read to its end for hashing');
    files[index].sha256 = sha256;
  });
}

function readingOf(reader: PacketReader, inputs: Input[], notes: string[]): Reading {
  const { tally } = reader;
  const { finished } = reader.timeline;
  const totals = tally.totals();
  const firstBroken = finished.findIndex(({ fault }) => fault);
  if (totals.packets === 0 && firstBroken >= 0) {
    throw new UnusableInput(inputs[firstBroken].name, `${finished[firstBroken].fault}, before any whole packet`);
  }

  const files = inputs.map(({ path, name, stats }, index) => {
    const { size, format, packets, sha256 = '' } = finished[index];
    // A named pipe can no more be read again than standard input.
    return { path: stats ? path : STANDARD_INPUT, name, size, sha256, format, packets };
  });
  const fileLimits = new Set(finished.flatMap(({ limits }) => limits));
  return {
    capture: { files, ...totals },
    limits: [...describeBreaks(inputs, finished), ...notes, ...fileLimits, ...tally.limits()],
    clockJumps: tally.clockJumps,
    names: finished.flatMap(({ names }) =>
      names.map(({ address, name }) => ({ address: formatAddressBytes(address), name })),
    ),
    isPacketList: tally.isPacketList,
    unreadable: tally.unreadable(),
  };
}

function describeBreaks(inputs: Input[], finished: FinishedFile[]): string[] {
  const breaks = finished.flatMap(({ fault, packets }, index) =>
    fault ? [`${inputs[index].name} breaks off after ${plural(packets, 'frame')}: ${fault}. ${REST_NOT_ANALYSED}`] : [],
  );
  const more = breaks.splice(BROKEN_FILES_NAMED).length;
  return more > 0 ? [...breaks, `The same holds for ${plural(more, 'more file')}.`] : breaks;
}
