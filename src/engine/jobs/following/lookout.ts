import { isAlert } from '../../../shared/attack-types.ts';
import type { Recording } from '../../summaries/part.ts';
import type { Analyser } from './analyser.ts';

/** The whole window may need a little more of a flood than the latest packets alone do, so it gets a second call. */
const CALLS_PER_FLOOD = 2;
const MEMORY_SECONDS = 60;

/**
 * A large window takes too long to analyse all the time. Between its turns, this analyses the latest packets alone.
 * They lack the context for a verdict, so a flood among them only brings the window's turn forward.
 */
export class Lookout {
  private readonly analyser: Analyser;
  private readonly calls = new Map<string, number>();
  private forgetsAt = 0;

  constructor(analyser: Analyser) {
    this.analyser = analyser;
  }

  async seesNewFlood(latest: Recording, now: number): Promise<boolean> {
    if (now >= this.forgetsAt) {
      this.calls.clear();
      this.forgetsAt = now + MEMORY_SECONDS;
    }
    const { findings } = (await this.analyser.analyse(latest)).analysis;
    let isNew = false;
    for (const { kind, targets } of findings.filter((finding) => finding.type === 'dos' && isAlert(finding))) {
      const key = `${kind} ${targets[0]}`;
      const calls = (this.calls.get(key) ?? 0) + 1;
      this.calls.set(key, calls);
      isNew ||= calls <= CALLS_PER_FLOOD;
    }
    return isNew;
  }
}
