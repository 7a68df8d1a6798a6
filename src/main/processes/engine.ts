import { setTimeout } from 'node:timers/promises';
import type { Notice, Outcome, Request } from '../../shared/ipc/wire.ts';
import { UtilityClient } from './client.ts';

const FINISH_WRITES_MS = 10_000;

/** The long-lived process for queries and the case log. If it dies, the next request starts another. */
export class Engine {
  readonly #onNotice: (notice: Notice) => void;
  readonly #unanswered = new Set<Promise<Outcome>>();
  #process: UtilityClient;

  constructor(onNotice: (notice: Notice) => void) {
    this.#onNotice = onNotice;
    this.#process = this.#start();
  }

  request(request: Request): Promise<Outcome> {
    if (!this.#process.alive) this.#process = this.#start();
    const outcome = this.#process.request(request);
    this.#unanswered.add(outcome);
    return outcome.finally(() => this.#unanswered.delete(outcome));
  }

  /** A note sent just before quitting is still written. */
  async stop(): Promise<void> {
    await Promise.race([Promise.all(this.#unanswered), setTimeout(FINISH_WRITES_MS)]);
    await this.#process.kill();
  }

  #start(): UtilityClient {
    return new UtilityClient({
      name: 'GCT engine',
      entry: new URL('./engine.worker.ts', import.meta.url),
      deathMessage: 'The engine stopped, perhaps for lack of memory. What you saved is safe. Try again.',
      onNotice: this.#onNotice,
    });
  }
}
