import { setTimeout } from 'node:timers/promises';
import type { Input } from '../capture/inputs.ts';
import { PacketReader } from '../decode/packet-reader.ts';
import { throwIfDamaged } from './damage.ts';
import type { TrafficWindow } from './traffic-window.ts';

const WAIT_MILLISECONDS = 200;
/** Ctrl-C reaches the writer too, which then empties its buffer into the pipe. */
const DRAIN_MILLISECONDS = 500;

/** Reads until the pipe ends or the signal aborts. `attend` is called often, and no packet is added while it runs. */
export async function followPipe(
  input: Input,
  window: TrafficWindow,
  attend: () => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  let stopAt = Infinity;
  async function whileWaiting(more: Promise<boolean>): Promise<boolean> {
    // It fails when the pipe is closed under it, and may do so while nobody awaits it.
    more.catch(() => {});
    for (;;) {
      await attend();
      if (signal?.aborted) stopAt = Math.min(stopAt, performance.now() + DRAIN_MILLISECONDS);
      if (performance.now() > stopAt) return false;
      const timer = new AbortController();
      const timeout = setTimeout(WAIT_MILLISECONDS, null, { signal: timer.signal });
      const outcome = await Promise.race([more, timeout]).finally(() => timer.abort());
      if (outcome !== null) return outcome;
    }
  }

  const closing = new AbortController();
  const reader = new PacketReader([{ ...input, firstTime: -Infinity }], { whileWaiting, signal: closing.signal });
  await reader.read((packet) => window.add(packet)).finally(() => closing.abort());
  const [finished] = reader.timeline.finished;
  window.addNames(finished?.names ?? []);
  throwIfDamaged(input, finished);
}
