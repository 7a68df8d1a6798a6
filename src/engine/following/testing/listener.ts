import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { FindingEvent, FollowingStatus, LiveFinding, NoticeEvent } from '../../../shared/following.ts';
import { followCapture } from '../../jobs/follow.ts';
import type { FollowOptions } from '../../jobs/following/follower.ts';

type Event = FindingEvent | NoticeEvent;

/** What a reader of the events knows at their end. */
export function standingFindings(events: Event[]): LiveFinding[] {
  const latest = new Map(events.filter((each) => each.event !== 'notice').map((each) => [each.id, each]));
  return [...latest.values()].filter(({ event }) => event !== 'withdrawn').map(({ finding }) => finding);
}

/** Follows a path, and keeps all that it is told. */
export class Listener {
  readonly events: Event[] = [];
  status: FollowingStatus | null = null;
  readonly done: Promise<unknown>;
  private readonly stopping = new AbortController();

  constructor(path: string, options: Partial<FollowOptions> = {}) {
    this.done = followCapture(path, {
      signal: this.stopping.signal,
      onEvents: (events) => void this.events.push(...events),
      onStatus: (status) => (this.status = status),
      ...options,
    });
  }

  /** Appends to a file, and waits until some of that has been analysed. It must complete a packet. */
  async feed(path: string, bytes: Uint8Array): Promise<void> {
    const before = this.status?.packets ?? 0;
    appendFileSync(path, bytes);
    await this.until(() => (this.status?.packets ?? 0) > before);
  }

  async until(isTrue: () => boolean): Promise<void> {
    while (!isTrue()) await Promise.race([setTimeout(20), this.done]);
  }

  async stop(): Promise<Event[]> {
    this.stopping.abort();
    await this.done;
    return this.events;
  }
}

/** Cut anywhere, as a writer's buffer does. */
export const inChunks = (bytes: Buffer, count: number): Buffer[] =>
  Array.from({ length: count }, (_, index) =>
    bytes.subarray(Math.floor((bytes.length * index) / count), Math.floor((bytes.length * (index + 1)) / count)),
  );
