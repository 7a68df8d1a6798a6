import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { InputError } from '../../shared/errors.ts';
import { FileSource, PipeSource, type ByteSource } from './byte-source.ts';
import { isGzip, isZstd } from './compressed-pieces.ts';
import type { Compression } from './decompress.ts';
import { describeForeignFormat } from './foreign-formats.ts';
import { explainFailure, STANDARD_INPUT, type Input } from './inputs.ts';
import { isPcap, PCAP_HEADER_BYTES, PcapRecords } from './pcap.ts';
import { isPcapng, PcapngRecords } from './pcapng.ts';
import { ReadBuffer } from './read-buffer.ts';
import type { Records } from './records.ts';

/** Enough for every signature. */
const HEAD_BYTES = 512;

export interface OpenOptions {
  chunkBytes: number;
  signal?: AbortSignal;
}

export interface OpenInput {
  records: Records;
  format: string;
  /** Its `consumed` counts bytes as they are stored, before decompression. */
  source: ByteSource;
  pipe?: PipeSource;
  close(): void;
}

/** Recognises the format by content. */
export async function openInput(input: Input, { chunkBytes, signal }: OpenOptions): Promise<OpenInput> {
  const sources: ByteSource[] = [];
  const close = (): void => sources.splice(0).forEach((source) => source.close());
  const start = async (source: ByteSource, size: number): Promise<ReadBuffer> => {
    sources.unshift(source);
    const buffer = new ReadBuffer(source, size);
    await buffer.fill(HEAD_BYTES);
    return buffer;
  };

  try {
    const pipe = input.stats ? undefined : openPipe(input.path, signal);
    const source = pipe ?? new FileSource(input.path, input.stats!.size);
    let buffer = await start(source, Math.min(chunkBytes, (input.stats?.size ?? Infinity) + HEAD_BYTES));
    const compression = compressionOf(buffer);
    if (compression) {
      const { DecompressedSource } = await import('./decompress.ts');
      buffer = await start(new DecompressedSource(buffer, compression), chunkBytes);
    }
    const records = await openRecords(buffer);
    const format = compression ? `${records.format}, ${compression}` : records.format;
    return { records, format, source: buffer.source, pipe, close };
  } catch (error) {
    close();
    throw explainFailure(input.name, error);
  }
}

function openPipe(path: string, signal?: AbortSignal): PipeSource {
  if (path === STANDARD_INPUT && process.stdin.isTTY) throw new InputError('it is a terminal. Pipe a capture into it');
  const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
  return new PipeSource(signal ? addAbortSignal(signal, stream) : stream);
}

function compressionOf({ view, end }: ReadBuffer): Compression | undefined {
  if (end < 4) return undefined;
  return isGzip(view) ? 'gzip' : isZstd(view) ? 'zstd' : undefined;
}

async function openRecords(buffer: ReadBuffer): Promise<Records> {
  const { view, end, source } = buffer;
  if (end === 0) throw new InputError(source.fault ?? 'it is empty');
  if (end >= 4 && isPcapng(view)) return new PcapngRecords(buffer);
  if (end >= 4 && isPcap(view)) {
    if (end < PCAP_HEADER_BYTES) throw new InputError('it is cut off inside the pcap file header');
    return new PcapRecords(buffer);
  }
  const foreign = describeForeignFormat(buffer.unread);
  if (foreign) throw new InputError(foreign);
  const { openPacketList } = await import('./packet-list/list-records.ts');
  return openPacketList(buffer);
}
