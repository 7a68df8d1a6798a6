// A file of named parts, each a JSON value in whose objects typed arrays may stand. Parts are read one by one.
//
//   "GCTCOLS1" | for each part: its JSON, then its columns | directory (JSON) | directory length | directory CRC-32
//
// Numbers are little-endian. Blocks follow each other without gaps and nothing is compressed,
// so reading never allocates more for columns than the file's own size.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { InputError } from '../shared/errors.ts';

export const COLUMN_FILE_MAGIC = Buffer.from('GCTCOLS1');
const TRAILER_BYTES = 8;
const MAX_JSON_BYTES = 256 * 2 ** 20;
/** Parsed, an object or array takes some thirty times the two bytes that it needs in JSON. */
const MAX_JSON_CONTAINERS = 5_000_000;
const MAX_PART_BYTES = 1.75 * 2 ** 30;

const COLUMN_TYPES = {
  Uint8Array,
  Uint16Array,
  Uint32Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float32Array,
  Float64Array,
};
type ColumnType = keyof typeof COLUMN_TYPES;

export interface FileFormat {
  /** What the file is, in words for the user: "case archive". It is also stored, so it never changes. */
  kind: string;
  /** The version written, and the newest that can be read. */
  version: number;
}

export interface ColumnFile {
  version: number;
  names: string[];
  /** The bytes are checked; what they mean is for the caller to check. */
  read: (name: string) => unknown;
}

/** `name` is for messages. */
export interface ByteSource {
  name: string;
  size: number;
  fill: (target: Uint8Array, position: number) => void;
}

interface Block {
  bytes: number;
  crc: number;
}

interface Part {
  name: string;
  json: Block;
  columns: (Block & { path: string[]; type: ColumnType })[];
}

const blockOf = (bytes: Uint8Array): Block => ({ bytes: bytes.length, crc: crc32(bytes) });
const sizeOf = (part: Part): number => part.columns.reduce((sum, column) => sum + column.bytes, part.json.bytes);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The file's bytes in order. Columns are not copied, and a part is not asked for before the last is written. */
export function* encodeColumnFile(format: FileFormat, values: Iterable<[string, unknown]>): Generator<Uint8Array> {
  yield COLUMN_FILE_MAGIC;
  const parts: Part[] = [];
  for (const [name, value] of values) {
    const found: [string[], ArrayBufferView][] = [];
    const json = Buffer.from(JSON.stringify(takeColumns(value, [], found)));
    const part: Part = { name, json: blockOf(json), columns: [] };
    yield json;
    for (const [path, column] of found) {
      const bytes = new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
      part.columns.push({ ...blockOf(bytes), path, type: (column as Int8Array)[Symbol.toStringTag] });
      yield bytes;
    }
    if (isTooLarge(part) || hasTooManyContainers(json))
      throw new InputError(`This ${format.kind} is too large to store.`);
    parts.push(part);
  }
  const directory = Buffer.from(JSON.stringify({ ...format, parts }));
  yield directory;
  yield new Uint8Array(Uint32Array.of(directory.length, crc32(directory)).buffer);
}

/** A copy of the value with null in the place of each column. */
function takeColumns(value: unknown, path: string[], found: [string[], ArrayBufferView][]): unknown {
  if (ArrayBuffer.isView(value)) {
    found.push([path, value]);
    return null;
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, takeColumns(inner, [...path, key], found)]),
  );
}

export function readColumnFile<Result>(path: string, format: FileFormat, use: (file: ColumnFile) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    const fill = (target: Uint8Array, position: number): number => readSync(descriptor, target, { position });
    return use(decodeColumnFile({ name: path, size: fstatSync(descriptor).size, fill }, format));
  } finally {
    closeSync(descriptor);
  }
}

export function bytesSource(name: string, bytes: Uint8Array): ByteSource {
  return { name, size: bytes.length, fill: (target, at) => target.set(bytes.subarray(at, at + target.length)) };
}

export function decodeColumnFile(source: ByteSource, format: FileFormat): ColumnFile {
  const { version, parts } = readDirectory(source, format);
  const byName = new Map<string, { part: Part; position: number }>();
  let position = COLUMN_FILE_MAGIC.length;
  for (const part of parts) {
    byName.set(part.name, { part, position });
    position += sizeOf(part);
  }
  if (position > source.size) throw damaged(source, 'its parts are longer than the file');

  const read = (name: string): unknown => {
    const entry = byName.get(name);
    if (!entry) throw damaged(source, `the part "${name}" is missing`);
    return readPart(source, entry.part, entry.position);
  };
  return { version, names: [...byName.keys()], read };
}

function readDirectory(source: ByteSource, format: FileFormat): { version: number; parts: Part[] } {
  const magic = Buffer.alloc(COLUMN_FILE_MAGIC.length);
  if (source.size >= magic.length + TRAILER_BYTES) source.fill(magic, 0);
  if (!magic.equals(COLUMN_FILE_MAGIC)) throw new InputError(`${source.name} is not a ${format.kind}.`);

  const trailer = Buffer.alloc(TRAILER_BYTES);
  source.fill(trailer, source.size - TRAILER_BYTES);
  const block = { bytes: trailer.readUInt32LE(0), crc: trailer.readUInt32LE(4) };
  const position = source.size - TRAILER_BYTES - block.bytes;
  if (position < magic.length || block.bytes > MAX_JSON_BYTES) throw damaged(source, 'it is cut short');

  const { kind, version, parts } = Object(readJson(source, block, position));
  if (typeof kind !== 'string' || !Number.isInteger(version)) throw damaged(source, 'its directory makes no sense');
  if (kind !== format.kind) throw new InputError(`${source.name} is a ${kind.slice(0, 50)}, not a ${format.kind}.`);
  if (version > format.version) {
    throw new InputError(`${source.name} is from a newer release. Update GCT Workbench to open it.`);
  }
  if (!Array.isArray(parts) || !parts.every(isPart)) throw damaged(source, 'its directory makes no sense');
  return { version, parts };
}

function isPart(part: Part | null): boolean {
  const isBlock = (block: Block | null): boolean => !!block && Number.isInteger(block.bytes) && block.bytes >= 0;
  const isColumn = (column: Part['columns'][number]): boolean =>
    isBlock(column) &&
    typeof column.type === 'string' &&
    Object.hasOwn(COLUMN_TYPES, column.type) &&
    column.bytes % COLUMN_TYPES[column.type].BYTES_PER_ELEMENT === 0 &&
    Array.isArray(column.path) &&
    column.path.every((key) => typeof key === 'string');
  return (
    !!part &&
    typeof part.name === 'string' &&
    isBlock(part.json) &&
    Array.isArray(part.columns) &&
    part.columns.every(isColumn)
  );
}

function readPart(source: ByteSource, part: Part, start: number): unknown {
  if (isTooLarge(part)) throw tooLarge(source);
  const root = { value: readJson(source, part.json, start) };
  let position = start + part.json.bytes;
  for (const column of part.columns) {
    const keys = ['value', ...column.path];
    let owner: unknown = root;
    // Only own keys are followed, so a path cannot reach a prototype.
    for (const [depth, key] of keys.entries()) {
      if (!isRecord(owner) || !Object.hasOwn(owner, key)) throw damaged(source, 'a column has no place');
      if (depth < keys.length - 1) owner = owner[key];
      else owner[key] = new COLUMN_TYPES[column.type](readBlock(source, column, position).buffer);
    }
    position += column.bytes;
  }
  return root.value;
}

function readBlock(source: ByteSource, block: Block, position: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(block.bytes);
  source.fill(bytes, position);
  if (crc32(bytes) !== block.crc) throw damaged(source, 'a checksum does not match');
  return bytes;
}

function readJson(source: ByteSource, block: Block, position: number): unknown {
  const json = Buffer.from(readBlock(source, block, position).buffer);
  if (hasTooManyContainers(json)) throw tooLarge(source);
  try {
    return JSON.parse(json.toString());
  } catch {
    throw damaged(source, 'a part is not JSON');
  }
}

const isTooLarge = (part: Part): boolean => part.json.bytes > MAX_JSON_BYTES || sizeOf(part) > MAX_PART_BYTES;

function hasTooManyContainers(json: Buffer): boolean {
  if (json.length <= 2 * MAX_JSON_CONTAINERS) return false;
  let count = 0;
  for (const opener of Buffer.from('{[')) {
    for (let at = json.indexOf(opener); at >= 0; at = json.indexOf(opener, at + 1)) {
      if (++count > MAX_JSON_CONTAINERS) return true;
    }
  }
  return false;
}

const damaged = (source: ByteSource, cause: string): InputError =>
  new InputError(`${source.name} is damaged: ${cause}.`);
const tooLarge = (source: ByteSource): InputError =>
  new InputError(`${source.name} holds more in one part than GCT Workbench ever writes, and was not read.`);
