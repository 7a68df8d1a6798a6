// The utility process's end of `UtilityClient`.
import type { Notice, Outcome, Request } from '../../shared/ipc/wire.ts';
import type { Context } from '../handlers/types.ts';
import { log, traceOf } from '../log.ts';
import { outcomeOf } from '../outcome.ts';

export type ToUtility = ({ type: 'request' } & Request) | { type: 'abort' };
export type FromUtility = Notice | { type: 'outcome'; id: string; outcome: Outcome };

export function post(message: FromUtility): void {
  process.parentPort.postMessage(message);
}

export const notify: Context<'engine'>['notify'] = (name, payload) => post({ type: 'page-event', name, payload });

function die(error: unknown): void {
  log(`uncaught in a utility process: ${traceOf(error)}`);
  console.error(error);
  process.exit(1);
}

export function serve(handle: (request: Request, signal: AbortSignal) => unknown): void {
  // Electron would only warn of an unhandled rejection, and leave the request unanswered for ever.
  process.on('uncaughtException', die).on('unhandledRejection', die);
  const cancellation = new AbortController();
  process.parentPort.on('message', async ({ data }: { data: ToUtility }) => {
    if (data.type === 'abort') return cancellation.abort();
    const outcome = await outcomeOf(data.name, () => handle(data, cancellation.signal));
    post({ type: 'outcome', id: data.id, outcome });
  });
}
