import { fileURLToPath } from 'node:url';
import { utilityProcess, type UtilityProcess } from 'electron';
import type { Notice, Outcome, Request } from '../../shared/ipc/wire.ts';
import { log } from '../log.ts';
import { createScratch, removeScratch } from './scratch.ts';
import type { FromUtility, ToUtility } from './serve.ts';

export interface UtilityOptions {
  name: string;
  entry: URL;
  /** What the user is told of a request that the process died on. */
  deathMessage: string;
  onNotice: (notice: Notice) => void;
}

/** One utility process, with a temporary folder that is removed however the process ends. */
export class UtilityClient {
  readonly #child: UtilityProcess;
  readonly #waiting = new Map<string, (outcome: Outcome) => void>();
  readonly #ended: Promise<void>;
  #alive = true;
  #killed = false;

  constructor({ name, entry, deathMessage, onNotice }: UtilityOptions) {
    const scratch = createScratch();
    const env = { ...process.env, TMPDIR: scratch, TEMP: scratch, TMP: scratch };
    this.#child = utilityProcess.fork(fileURLToPath(entry), [], { serviceName: name, env });
    this.#child.on('message', (message: FromUtility) => {
      if (message.type !== 'outcome') return onNotice(message);
      this.#waiting.get(message.id)?.(message.outcome);
      this.#waiting.delete(message.id);
    });
    this.#ended = new Promise((resolve) => {
      this.#child.once('exit', (code) => {
        this.#alive = false;
        if (!this.#killed) log(`${name} ended unasked, with code ${code}`);
        const failure = this.#killed
          ? ({ kind: 'cancelled', message: 'Cancelled.' } as const)
          : ({ kind: 'fault', message: deathMessage } as const);
        for (const answer of this.#waiting.values()) answer({ failure });
        resolve();
        removeScratch(scratch);
      });
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  request(request: Request): Promise<Outcome> {
    this.#post({ type: 'request', ...request });
    return new Promise((resolve) => this.#waiting.set(request.id, resolve));
  }

  /** Gives the process a moment to stop by itself and clean up. */
  async abort(graceMs: number): Promise<void> {
    this.#post({ type: 'abort' });
    const timer = setTimeout(() => void this.kill(), graceMs);
    await this.#ended;
    clearTimeout(timer);
  }

  kill(): Promise<void> {
    this.#killed = true;
    if (this.alive && !this.#child.kill()) this.#child.once('spawn', () => this.#child.kill());
    return this.#ended;
  }

  #post(message: ToUtility): void {
    this.#child.postMessage(message);
  }
}
