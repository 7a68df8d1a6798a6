import type { Notice, Outcome, Request } from '../../shared/ipc/wire.ts';
import { log } from '../log.ts';
import { UtilityClient } from './client.ts';

const CANCEL_GRACE_MS = 300;
/** Loading the next process must take nothing from a job, nor from showing its result. */
const SPARE_AFTER_MS = 700;

/** Runs each job in a process of its own, and keeps the next one loaded and waiting. */
export class Jobs {
  readonly #onNotice: (notice: Notice) => void;
  readonly #running = new Map<string, UtilityClient>();
  #spare: UtilityClient | undefined;
  #stopped = false;

  constructor(onNotice: (notice: Notice) => void) {
    this.#onNotice = onNotice;
  }

  prepare(): void {
    if (!this.#stopped && !this.#spare?.alive) this.#spare = this.#start();
  }

  async run(request: Request): Promise<Outcome> {
    const worker = this.#spare?.alive ? this.#spare : this.#start();
    this.#spare = undefined;
    this.#running.set(request.id, worker);
    const start = performance.now();
    const outcome = await worker.request(request);
    const ending = 'failure' in outcome ? outcome.failure.kind : 'done';
    log(`${request.name}: ${ending} after ${Math.round(performance.now() - start)} ms`);
    void worker.kill().then(() => {
      this.#running.delete(request.id);
      setTimeout(() => this.prepare(), SPARE_AFTER_MS);
    });
    return outcome;
  }

  cancel(id: string): void {
    void this.#running.get(id)?.abort(CANCEL_GRACE_MS);
  }

  async cancelAll(): Promise<void> {
    await Promise.all([...this.#running.values()].map((worker) => worker.abort(CANCEL_GRACE_MS)));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all([this.cancelAll(), this.#spare?.kill()]);
  }

  #start(): UtilityClient {
    return new UtilityClient({
      name: 'GCT job',
      entry: new URL('./job.worker.ts', import.meta.url),
      deathMessage:
        'The work was stopped before it finished, perhaps for lack of memory. Your cases and notes are safe. ' +
        'Close other programs and try again, or split the capture.',
      onNotice: this.#onNotice,
    });
  }
}
