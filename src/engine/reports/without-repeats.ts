import type { Analysis, Finding } from '../../shared/analysis.ts';

const hashesOf = ({ capture }: Analysis): Set<string> => new Set(capture.files.map(({ sha256 }) => sha256));

const spans = (outer: Finding, inner: Finding): boolean =>
  outer.id === inner.id && outer.start <= inner.start && outer.end >= inner.end;

/**
 * Analyses that share a file can both hold a finding. It stays in the one with more files, or else the later one. An
 * analysis that is left with no finding and no file of its own goes. `views` are oldest first, and keep their order.
 */
export function withoutRepeats<View extends { analysis: Analysis }>(views: View[]): View[] {
  const kept = new Map<View, Analysis>();
  const fileCount = ({ analysis }: View): number => analysis.capture.files.length;
  for (const view of views.toReversed().sort((first, second) => fileCount(second) - fileCount(first))) {
    const own = hashesOf(view.analysis);
    const overlapping = [...kept.values()].filter((other) => !own.isDisjointFrom(hashesOf(other)));
    const listed = overlapping.flatMap(({ findings }) => findings);
    const findings = view.analysis.findings.filter((finding) => !listed.some((other) => spans(other, finding)));
    const isCovered = overlapping.some((other) => own.isSubsetOf(hashesOf(other)));
    if (findings.length > 0 || !isCovered) kept.set(view, { ...view.analysis, findings });
  }
  return views.flatMap((view) => (kept.has(view) ? { ...view, analysis: kept.get(view)! } : []));
}
