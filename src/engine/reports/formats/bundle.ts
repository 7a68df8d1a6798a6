import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { crc32 } from 'node:zlib';
import { Zip, ZipDeflate, type ZipInputFile } from 'fflate';
import { InputError } from '../../../shared/errors.ts';
import { formatBytes } from '../../../shared/format.ts';
import type { Report } from '../schema.ts';
import { isoTime, jsonText } from '../strings.ts';

export interface BundleEntry {
  name: string;
  /** The bytes, or the path of a file that holds them. */
  content: Uint8Array | string;
  /** Further fields for its line in the manifest. */
  about?: object;
}

const BUNDLE_VERSION = 1;
/** A zip without the 64-bit extension ends at 4 GiB. */
const MAX_BYTES = 4_000_000_000;

/** fflate's own sums its CRC in JavaScript, which takes longer than writing the bytes. */
class StoredMember implements ZipInputFile {
  readonly filename: string;
  readonly compression = 0;
  size = 0;
  crc = 0;
  ondata?: ZipInputFile['ondata'];

  constructor(filename: string) {
    this.filename = filename;
  }

  push(chunk: Uint8Array, isLast = false): void {
    this.size += chunk.length;
    if (chunk.length) this.crc = crc32(chunk, this.crc);
    this.ondata!(null, chunk as Uint8Array<ArrayBuffer>, isLast);
  }
}

/** A zip of the entries, a manifest, and the hashes again in the form that `sha256sum -c` checks. */
export async function* zipBundle(
  report: Report,
  entries: BundleEntry[],
  remarks: string[],
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  const files: { name: string; size: number; sha256: string }[] = [];
  let total = 0;

  async function* add({ name, content, about }: BundleEntry): AsyncGenerator<Uint8Array> {
    // Packets are stored as they are: compressing them would take many times longer than cutting them out.
    const isFile = typeof content === 'string';
    const member = isFile ? new StoredMember(name) : new ZipDeflate(name);
    const digest = createHash('sha256');
    let size = 0;
    zip.add(member);
    for await (const chunk of (isFile
      ? createReadStream(content, { highWaterMark: 1 << 20 })
      : [content]) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      total += chunk.length;
      if (total > MAX_BYTES)
        throw new InputError(`The bundle would be over ${formatBytes(MAX_BYTES)}. Choose fewer findings.`);
      digest.update(chunk);
      member.push(chunk);
      yield* ready.splice(0);
    }
    member.push(new Uint8Array(), true);
    files.push({ name, size, sha256: digest.digest('hex'), ...about });
  }

  for (const entry of entries) yield* add(entry);
  const manifest = {
    formatVersion: BUNDLE_VERSION,
    title: report.title,
    created: isoTime(report.generatedAt),
    generator: report.generator,
    pseudonymised: report.pseudonymised,
    remarks,
    captures: report.analyses.flatMap(({ capture }) =>
      capture.files.map(({ name, size, sha256 }) => ({ name, size, sha256 })),
    ),
    files,
  };
  yield* add({ name: 'manifest.json', content: Buffer.from(jsonText(manifest)) });
  yield* add({
    name: 'SHA256SUMS',
    content: Buffer.from(files.map(({ sha256, name }) => `${sha256}  ${name}\n`).join('')),
  });
  zip.end();
  yield* ready;
}
