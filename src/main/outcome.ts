import { explainFailure } from '../engine/failure.ts';
import type { Outcome } from '../shared/ipc/wire.ts';
import { log, traceOf } from './log.ts';

/** Runs a channel's handler. Errors lose their type between processes, so a failure travels as a value. */
export async function outcomeOf(channel: string, handle: () => unknown): Promise<Outcome> {
  try {
    return { value: await handle() };
  } catch (error) {
    const failure = explainFailure(error);
    if (failure.kind !== 'cancelled') log(`${channel} failed: ${traceOf(error)}`);
    if (failure.kind === 'fault') console.error(error);
    return { failure };
  }
}
