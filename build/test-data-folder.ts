// Gives each test file an empty data folder, so that no test reads or writes the developer's own cases.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'gct-test-'));
process.env.GCT_DATA_DIR = folder;
afterAll(() => rmSync(folder, { recursive: true, force: true }));
