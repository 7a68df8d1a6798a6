// "GCTSUMMARY\r\n" | version | packed length | file length | unpacked length | a column file, in zstd | zeros
// The four numbers have 32 bits each, little-endian.
import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { CaptureFile } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import { formatBytes, formatCount } from '../../shared/format.ts';
import { SUMMARY_FORMAT } from '../../shared/summary.ts';
import { SUMMARY_MAGIC } from '../capture/foreign-formats.ts';
import { UnusableInput } from '../capture/inputs.ts';
import { bytesSource, decodeColumnFile, encodeColumnFile, type FileFormat } from '../column-file.ts';
import { productVersion } from '../paths.ts';
import { fromColumns, keyCountOf, toColumns, UnsoundColumns } from './columns.ts';
import type { Recording } from './part.ts';
import { aboutSchema, type LocalView } from './summary-schema.ts';

const FORMAT: FileFormat = { kind: 'summary', version: 1 };
const HEADER_BYTES = SUMMARY_MAGIC.length + 16;
const COMPRESSION_LEVEL = 6;

/** What the summaries that are read together may weigh: their unpacked size, and the memory that it does not show. */
const MAX_WEIGHT = 1e9;
const WEIGHT_OF_FILE = 32_000;
const WEIGHT_OF_KEY = 150;
/** No small file can claim much memory. Traffic so regular that it would pack better is padded. */
const MAX_EXPANSION = 200;

export interface Summary extends Recording {
  local: LocalView | null;
}

export interface SummaryFile extends Summary {
  file: CaptureFile;
  weight: number;
}

const weightOf = (unpackedBytes: number, columns: unknown): number =>
  unpackedBytes + WEIGHT_OF_FILE + keyCountOf(columns) * WEIGHT_OF_KEY;

export function encodeSummary({ site, local, reading, ...part }: Summary): Buffer {
  // Where the captures lay is the site's own business.
  const files = reading.capture.files.map((file) => ({ ...file, path: file.name }));
  const about = {
    ...{ productVersion, site, local },
    reading: { ...reading, names: undefined, capture: { ...reading.capture, files } },
    frames: part.traffic.frames,
  };
  const traffic = toColumns(part);
  const unpacked = Buffer.concat([...encodeColumnFile(FORMAT, Object.entries({ about, traffic }))]);
  if (weightOf(unpacked.length, traffic) > MAX_WEIGHT)
    throw new InputError('This is too much for one summary. Summarise it in parts.');
  const packed = zstdCompressSync(unpacked, {
    params: { [constants.ZSTD_c_compressionLevel]: COMPRESSION_LEVEL, [constants.ZSTD_c_checksumFlag]: 1 },
  });
  const size = Math.max(HEADER_BYTES + packed.length, Math.ceil(unpacked.length / MAX_EXPANSION));
  const numbers = Uint32Array.of(FORMAT.version, packed.length, size, unpacked.length);
  return Buffer.concat([Buffer.from(SUMMARY_MAGIC, 'latin1'), new Uint8Array(numbers.buffer), packed], size);
}

/** `room` is what it may weigh. */
export function decodeSummary(path: string, bytes: Buffer, room = MAX_WEIGHT): SummaryFile {
  const name = basename(path);
  const unpacked = unpack(name, bytes, room);
  const columns = decodeColumnFile(bytesSource(name, unpacked), FORMAT);
  const about = aboutSchema.safeParse(columns.read('about'));
  if (!about.success) throw damaged(name, 'its description makes no sense');
  const { site, local, reading, frames } = about.data;
  const stored = columns.read('traffic');
  const weight = weightOf(unpacked.length, stored);
  if (weight > room) throw tooMuch(name);
  try {
    const part = fromColumns(stored);
    part.traffic.frames = frames;
    const { packets } = reading.capture;
    const file = { path, name, size: bytes.length, sha256: hash('sha256', bytes), format: SUMMARY_FORMAT, packets };
    return { ...part, site, local, reading: { ...reading, names: [] }, file, weight };
  } catch (error) {
    throw error instanceof UnsoundColumns ? damaged(name, `its ${error.message} make no sense`) : error;
  }
}

/** Several, within one limit on memory. */
export function* readSummaries(paths: string[]): Generator<SummaryFile> {
  let room = MAX_WEIGHT;
  for (const path of paths) {
    if (statSync(path).size > room) throw tooMuch(basename(path));
    const summary = decodeSummary(path, readFileSync(path), room);
    room -= summary.weight;
    yield summary;
  }
}

function unpack(name: string, bytes: Buffer, room: number): Buffer {
  if (bytes.length < HEADER_BYTES) throw new UnusableInput(name, 'the summary is cut off inside its header');
  const [version, packed, size, unpacked] = [0, 4, 8, 12].map((at) => bytes.readUInt32LE(SUMMARY_MAGIC.length + at));
  if (version > FORMAT.version) {
    const why = `it is a summary of format ${version}, from a newer release. Update GCT Workbench to open it`;
    throw new UnusableInput(name, why);
  }
  if (bytes.length < size) {
    const why = `the summary is cut off after ${formatCount(bytes.length)} of ${formatCount(size)} bytes. Copy it again`;
    throw new UnusableInput(name, why);
  }
  if (bytes.length > size) throw damaged(name, 'other bytes follow its end');
  if (unpacked > size * MAX_EXPANSION) throw damaged(name, 'it claims an impossible size');
  if (unpacked > room) throw tooMuch(name);
  try {
    return zstdDecompressSync(bytes.subarray(HEADER_BYTES, HEADER_BYTES + packed), { maxOutputLength: unpacked });
  } catch {
    throw damaged(name, 'it cannot be unpacked');
  }
}

const damaged = (name: string, cause: string): InputError =>
  new UnusableInput(name, `the summary is damaged: ${cause}`);
const tooMuch = (name: string): InputError =>
  new UnusableInput(name, `the summaries unpack to more than ${formatBytes(MAX_WEIGHT)}. Open fewer at a time`);
