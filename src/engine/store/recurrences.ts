// A finding's id says who did what to whom, but not when. Were that all, a verdict on Monday's approved test
// would also dismiss the same attack in Tuesday's capture.
import type { Analysis, Finding } from '../../shared/analysis.ts';
import { findingsOver } from '../../shared/safelist.ts';
import { sha256 } from './log.ts';

const ID_LENGTH = 12;

/** Changes, in place, the id of each finding that the case knows only from another time. */
export function tellRecurrencesApart(analysis: Analysis, earlier: Analysis[]): void {
  const known = Map.groupBy(
    earlier.flatMap((each) => findingsOver(each)),
    ({ id }) => id,
  );
  const renamed = new Map<string, string>();
  for (const finding of findingsOver(analysis)) {
    const isAnotherTime = ({ start, end }: Finding): boolean => end < finding.start || start > finding.end;
    let { id } = finding;
    while (known.get(id)?.every(isAnotherTime)) id = sha256(`${id} again`).slice(0, ID_LENGTH);
    renamed.set(finding.id, id);
    finding.id = id;
  }
  for (const step of analysis.killChains.flatMap(({ steps }) => steps)) step.finding = renamed.get(step.finding)!;
}
