import { appendFileSync, renameSync, statSync } from 'node:fs';
import { dataPath } from '../engine/paths.ts';

const ROTATE_AT_BYTES = 1_000_000;

export const logPath = (): string => dataPath('gct.log');

/** Takes only the product's own words and numbers: users attach this file to bug reports. */
export function log(line: string): void {
  try {
    const size = statSync(logPath(), { throwIfNoEntry: false })?.size ?? 0;
    if (size > ROTATE_AT_BYTES) renameSync(logPath(), `${logPath()}.old`);
    appendFileSync(logPath(), `${new Date().toISOString()} ${line}\n`, { mode: 0o600 });
  } catch {
    // A full or read-only disk is reported by the work that it stops.
  }
}

/** An error's type and where it was thrown. Its message is left out, since that can quote a packet or a note. */
export function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const { name, code, message, stack = '' } = error as NodeJS.ErrnoException;
  const frames = stack
    .replace(message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  return [`${name} ${code ?? ''}`.trim(), ...frames].join('\n');
}
