import { readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { dataPath } from '../engine/paths.ts';
import { log, traceOf } from './log.ts';

const schema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }).optional(),
  maximized: z.boolean().optional(),
  softwareRendering: z.boolean().optional(),
});

/** What main must know before the engine runs. Losing it costs nothing, so no failure here is shown. */
export type Preferences = z.infer<typeof schema>;

const file = (): string => dataPath('window.json');

export function readPreferences(): Preferences {
  try {
    return schema.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return {};
  }
}

export function savePreferences(changes: Preferences): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...readPreferences(), ...changes }), { mode: 0o600 });
  } catch (error) {
    log(`window state not saved: ${traceOf(error)}`);
  }
}
