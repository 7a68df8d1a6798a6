import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratchFile } from '../testing/subjects.ts';
import { zipBundle } from './bundle.ts';

test('a file of several chunks has its CRC and size in the directory of the zip', async () => {
  const [path, bytes] = [scratchFile('packets'), randomBytes(2_500_000)];
  writeFileSync(path, bytes);
  const zip = await buffer(zipBundle({ generatedAt: 0, analyses: [] }, [{ name: 'packets', content: path }], []));
  // The zip's last record ends with where its directory begins, and the length of a comment.
  const entry = zip.readUInt32LE(zip.length - 6);
  expect([16, 20, 24].map((at) => zip.readUInt32LE(entry + at))).toEqual([crc32(bytes), bytes.length, bytes.length]);
});
