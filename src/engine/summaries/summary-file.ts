// "GCTSUMMARY\r\n" | version | packed length | unpacked length (32 bits each, little-endian) | a column file, in zstd
import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { z } from 'zod';
import type { CaptureFile } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import { formatBytes, formatCount } from '../../shared/format.ts';
import { SUMMARY_FORMAT_NAME, SUMMARY_MAGIC } from '../capture/foreign-formats.ts';
import { UnusableInput } from '../capture/inputs.ts';
import { bytesSource, decodeColumnFile, encodeColumnFile, type FileFormat } from '../column-file.ts';
import { productVersion } from '../paths.ts';
import { fromColumns, toColumns, UnsoundColumns } from './columns.ts';
import type { Recording } from './part.ts';
import { aboutSchema, type LocalView } from './summary-schema.ts';

const FORMAT: FileFormat = { kind: 'summary', version: 1 };
const HEADER_BYTES = SUMMARY_MAGIC.length + 12;
const MAX_UNPACKED_BYTES = 1.5e9;
/** Times alone keep real summaries from packing this well. */
const MAX_EXPANSION = 500;
const FREE_EXPANSION_BYTES = 32 * 2 ** 20;
const COMPRESSION_LEVEL = 6;

export interface Summary extends Recording {
  local: LocalView | null;
}

export interface SummaryFile extends Summary {
  file: CaptureFile;
  unpackedBytes: number;
}

export function encodeSummary({ site, local, reading, ...part }: Summary): Buffer {
  // Where the captures lay is the site's own business.
  const files = reading.capture.files.map((file) => ({ ...file, path: file.name }));
  const about = {
    ...{ productVersion, site, local },
    reading: { ...reading, names: undefined, capture: { ...reading.capture, files } },
    frames: part.traffic.frames,
  };
  const unpacked = Buffer.concat([...encodeColumnFile(FORMAT, Object.entries({ about, traffic: toColumns(part) }))]);
  if (unpacked.length > MAX_UNPACKED_BYTES)
    throw new InputError('This is too much for one summary. Summarise it in parts.');
  const packed = zstdCompressSync(unpacked, { params: { [constants.ZSTD_c_compressionLevel]: COMPRESSION_LEVEL } });
  const lengths = Uint32Array.of(FORMAT.version, packed.length, unpacked.length);
  return Buffer.concat([Buffer.from(SUMMARY_MAGIC, 'latin1'), new Uint8Array(lengths.buffer), packed]);
}

/** `budget` is how many bytes it may unpack to. */
export function readSummary(path: string, budget = MAX_UNPACKED_BYTES): SummaryFile {
  const name = basename(path);
  if (statSync(path).size > MAX_UNPACKED_BYTES) throw new UnusableInput(name, 'it is larger than any summary');
  const bytes = readFileSync(path);
  const unpacked = unpack(name, bytes, budget);
  const columns = decodeColumnFile(bytesSource(name, unpacked), FORMAT);
  const stored = columns.read('about');
  if (!z.validate(aboutSchema, stored)) throw damaged(name, 'its description makes no sense');
  const { site, local, reading, frames } = aboutSchema.parse(stored);
  try {
    const part = fromColumns(columns.read('traffic'));
    part.traffic.frames = frames;
    const { packets } = reading.capture;
    const file = {
      path,
      name,
      size: bytes.length,
      sha256: hash('sha256', bytes),
      format: SUMMARY_FORMAT_NAME,
      packets,
    };
    return { ...part, site, local, reading: { ...reading, names: [] }, file, unpackedBytes: unpacked.length };
  } catch (error) {
    throw error instanceof UnsoundColumns ? damaged(name, `its ${error.message} make no sense`) : error;
  }
}

function unpack(name: string, bytes: Buffer, budget: number): Buffer {
  if (bytes.length < HEADER_BYTES) throw new UnusableInput(name, 'the summary is cut off inside its header');
  const [version, packed, unpacked] = [0, 4, 8].map((at) => bytes.readUInt32LE(SUMMARY_MAGIC.length + at));
  if (version > FORMAT.version) {
    throw new UnusableInput(
      name,
      `it is a summary of format ${version}, from a newer release. Update GCT Workbench to open it`,
    );
  }
  if (bytes.length < HEADER_BYTES + packed) {
    const whole = formatCount(HEADER_BYTES + packed);
    throw new UnusableInput(
      name,
      `the summary is cut off after ${formatCount(bytes.length)} of ${whole} bytes. Copy it again`,
    );
  }
  if (bytes.length > HEADER_BYTES + packed) throw damaged(name, 'other bytes follow its end');
  if (unpacked > Math.max(FREE_EXPANSION_BYTES, packed * MAX_EXPANSION))
    throw damaged(name, 'it claims an impossible size');
  if (unpacked > budget) {
    throw new UnusableInput(
      name,
      `the summaries would unpack to more than ${formatBytes(MAX_UNPACKED_BYTES)}. Open fewer at a time`,
    );
  }
  try {
    return zstdDecompressSync(bytes.subarray(HEADER_BYTES), { maxOutputLength: unpacked });
  } catch {
    throw damaged(name, 'it cannot be unpacked');
  }
}

/** Several, within one limit on memory. */
export function* readSummaries(paths: string[]): Generator<SummaryFile> {
  let budget = MAX_UNPACKED_BYTES;
  for (const path of paths) {
    const summary = readSummary(path, budget);
    budget -= summary.unpackedBytes;
    yield summary;
  }
}

const damaged = (name: string, cause: string): InputError =>
  new UnusableInput(name, `the summary is damaged: ${cause}`);
