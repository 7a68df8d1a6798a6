import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { pcap } from '../../engine/capture/testing/containers.ts';
import { segments } from '../../engine/decode/testing/frames.ts';

const gct = fileURLToPath(new URL('../gct.ts', import.meta.url));
const inspect = (input, ...options) =>
  spawnSync(process.execPath, [gct, 'inspect', '-', ...options], { input, encoding: 'utf8' });

test('standard input is decompressed, counted and hashed', () => {
  const input = gzipSync(pcap(segments(3000)));
  const { capture, senders } = JSON.parse(inspect(input, '--json').stdout);
  expect(senders).toEqual({ '10.0.0.1': 3000 });
  expect(capture.files).toMatchObject([
    { path: '-', size: input.length, sha256: createHash('sha256').update(input).digest('hex') },
  ]);
});

test('the readable form says where a capture breaks off', () => {
  const { status, stdout } = inspect(pcap(segments(3)).subarray(0, -1));
  expect(status).toBe(0);
  expect(stdout).toMatch(/Frames: 2 decoded\n.*breaks off after 2 frames[^]*2 {2}10\.0\.0\.1/);
});

test('input that is no capture gets its cause and exit status 1', () => {
  expect(inspect('')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('standard input: it is empty'),
  });
});
