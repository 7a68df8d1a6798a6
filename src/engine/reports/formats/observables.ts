import { formatList } from '../../../shared/format.ts';
import { findingsOf, type Observable, type Report } from '../schema.ts';

/** Each value once, for formats that refuse repeats. */
export function distinctObservables(report: Report): (Observable & { comment: string })[] {
  const uses = findingsOf(report).flatMap(({ observables, reference }) =>
    observables.map((observable) => ({ observable, reference })),
  );
  return [...Map.groupBy(uses, (use) => use.observable.value).values()].map((group) => ({
    ...group[0].observable,
    indicator: group.some(({ observable }) => observable.indicator),
    comment: formatList(
      group.map(({ observable, reference }) => `${observable.part} in ${reference}`),
      5,
    ),
  }));
}

export const techniqueIds = (report: Report): string[] => [
  ...new Set(findingsOf(report).flatMap((finding) => finding.techniques)),
];
