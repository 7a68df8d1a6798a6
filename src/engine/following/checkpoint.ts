// What following keeps in its folder, to go on after a restart: the window with the places that it was read up to, and
// the ledger. Each file is replaced whole. The ledger may be the newer, since the files can be read again.
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { findingSchema } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import type { FindingEvent } from '../../shared/following.ts';
import { encodeColumnFile, readColumnFile, type FileFormat } from '../column-file.ts';
import type { Recording } from '../summaries/part.ts';
import { decodeSummary, encodeSummary } from '../summaries/summary-file.ts';
import type { Places } from './followed-files.ts';
import type { Entry } from './ledger.ts';
import { lockFolder } from './lock.ts';
import type { Halves } from './traffic-window.ts';

const FORMATS = {
  window: { kind: 'window of a followed capture', version: 1 },
  ledger: { kind: 'ledger of a followed capture', version: 1 },
} satisfies Record<string, FileFormat>;
type Name = keyof typeof FORMATS;

const half = z.instanceof(Uint8Array).nullable();
const windowSchema = z.object({
  older: half,
  newer: half,
  packets: z.int().min(0),
  byCapture: z.array(z.tuple([z.string(), z.object({ offset: z.int().min(0), state: z.string().optional() })])),
  byPath: z.array(z.tuple([z.string(), z.object({ stamp: z.string(), capture: z.string().nullable() })])),
});

const eventSchema = z.object({
  event: z.enum(['new', 'updated', 'withdrawn']),
  sequence: z.int(),
  id: z.string(),
  since: z.number(),
  finding: findingSchema.omit({ series: true, selector: true }),
});
const ledgerSchema = z.object({
  entries: z.array(z.object({ latest: eventSchema, isSettled: z.boolean() })),
  unsent: z.array(eventSchema),
  /** How many had been read. */
  packets: z.int().min(0),
});

export interface LedgerState {
  entries: Entry[];
  /** Events that may not have reached the listener. */
  unsent: FindingEvent[];
  packets: number;
}

// A pcapng file's interfaces hold a BigInt, which JSON does not.
const stateToText = (state: unknown): string | undefined =>
  JSON.stringify(state, (_, value) => (typeof value === 'bigint' ? `${value}n` : value));
const stateFromText = (text: string | undefined): unknown =>
  text &&
  JSON.parse(text, (_, value) =>
    typeof value === 'string' && /^\d+n$/.test(value) ? BigInt(value.slice(0, -1)) : value,
  );

export class Checkpoint {
  private readonly folder: string;
  private readonly encoded = new WeakMap<Recording, Uint8Array>();

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Keeps other followers out until the result is called. */
  claim(): () => void {
    return lockFolder(this.folder);
  }

  clear(): void {
    for (const name of Object.keys(FORMATS)) rmSync(join(this.folder, name), { force: true });
  }

  readWindow(): { halves: Halves; places: Places } | null {
    const stored = this.read('window', windowSchema);
    if (!stored) return null;
    const decode = (bytes: Uint8Array | null): Recording | null =>
      bytes && decodeSummary(join(this.folder, 'window'), Buffer.from(bytes));
    return {
      halves: { older: decode(stored.older), newer: decode(stored.newer), packets: stored.packets },
      places: {
        byCapture: new Map(
          stored.byCapture.map(([key, { offset, state }]) => [key, { offset, state: stateFromText(state) }]),
        ),
        byPath: new Map(stored.byPath),
      },
    };
  }

  saveWindow({ older, newer, packets }: Halves, { byCapture, byPath }: Places): void {
    const encode = (recording: Recording): Uint8Array => encodeSummary({ ...recording, local: null });
    if (older && !this.encoded.has(older)) this.encoded.set(older, encode(older));
    this.save('window', {
      older: older && this.encoded.get(older),
      newer: newer && encode(newer),
      packets,
      byCapture: [...byCapture].map(([key, { offset, state }]) => [key, { offset, state: stateToText(state) }]),
      byPath: [...byPath],
    });
  }

  readLedger(): LedgerState | null {
    return this.read('ledger', ledgerSchema);
  }

  saveLedger(state: LedgerState): void {
    this.save('ledger', state);
  }

  private read<Value>(name: Name, schema: z.ZodType<Value>): Value | null {
    const path = join(this.folder, name);
    if (!existsSync(path)) return null;
    try {
      const parsed = schema.safeParse(readColumnFile(path, FORMATS[name], (file) => file.read(name)));
      if (!parsed.success) throw new InputError(`${path} is damaged: its content makes no sense.`);
      return parsed.data;
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`${error.message} Starting afresh (--fresh) discards it.`)
        : error;
    }
  }

  private save(name: Name, value: object): void {
    const path = join(this.folder, name);
    const content = Buffer.concat([...encodeColumnFile(FORMATS[name], [[name, value]])]);
    // One name for the draft, so that a kill leaves no litter.
    writeFileSync(`${path}.draft`, content, { mode: 0o600, flush: true });
    renameSync(`${path}.draft`, path);
  }
}
