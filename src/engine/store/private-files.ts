import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { explainingFaults } from './faults.ts';

export const OWNER_ONLY = 0o600;

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

export function writePrivateFile(path: string, content: string): void {
  explainingFaults(path, () => {
    makePrivateFolder(dirname(path));
    writeFileAtomic.sync(path, content, { mode: OWNER_ONLY });
  });
}
