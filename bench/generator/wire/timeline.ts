type Task = (time: number) => void;

interface Entry {
  due: number;
  time: number;
  item: Buffer | Task;
}

/** Tasks run this much early, so that the ARP exchange a packet needs can still go before it. */
const LEAD = 0.01;

/** Frames and the tasks that make more of them, in a heap by time: only the near future is ever in memory. */
export class Timeline {
  private readonly heap: Entry[] = [];

  emit(time: number, frame: Buffer): void {
    this.push({ due: time, time, item: frame });
  }

  at(time: number, task: Task): void {
    this.push({ due: time - LEAD, time, item: task });
  }

  /** Runs `task` from `start` until `end`, with `gap()` seconds between runs. */
  repeat(start: number, end: number, gap: () => number, task: Task): void {
    const step = (time: number): void => {
      task(time);
      const next = time + gap();
      if (next < end) this.at(next, step);
    };
    this.at(start, step);
  }

  /** Hands over the frames in order, until `end` or until `take` returns false. */
  play(end: number, take: (time: number, frame: Buffer) => boolean): void {
    while (this.heap.length > 0 && this.heap[0].due < end) {
      const { time, item } = this.pop();
      if (typeof item === 'function') item(time);
      else if (!take(time, item)) return;
    }
  }

  private push(entry: Entry): void {
    const { heap } = this;
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].due > entry.due; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
  }

  private pop(): Entry {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop()!;
    if (heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = at * 2 + 1) {
      if (child + 1 < heap.length && heap[child + 1].due < heap[child].due) child++;
      if (heap[child].due >= last.due) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  }
}
