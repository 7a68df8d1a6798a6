import { UnusableInput, type Input } from '../capture/inputs.ts';
import type { FinishedFile } from '../capture/timeline.ts';

/** A capture that is being written nearly always ends inside a record, which is no damage. */
export function throwIfDamaged({ name }: Input, finished: FinishedFile | undefined): void {
  if (finished?.fault && !finished.fault.includes('cut off')) throw new UnusableInput(name, finished.fault);
}
