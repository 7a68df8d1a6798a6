import type { Analysis, Finding } from '../../shared/analysis.ts';

/** A finding with every name of its parties, since another analysis may know a device by another of its addresses. */
interface Described {
  finding: Finding;
  sources: Set<string>;
  targets: Set<string>;
}

const hashesOf = ({ capture }: Analysis): Set<string> => new Set(capture.files.map(({ sha256 }) => sha256));

function describe({ hosts, findings }: Analysis): Described[] {
  const aliases = new Map(
    hosts.map(({ id, members, addresses, macs }) => [id, members ? [] : [...addresses, ...macs]]),
  );
  const namesOf = (ids: string[]): Set<string> => new Set(ids.flatMap((id) => [id, ...(aliases.get(id) ?? [])]));
  return findings.map((finding) => ({ finding, sources: namesOf(finding.sources), targets: namesOf(finding.targets) }));
}

const spans = (outer: Finding, inner: Finding): boolean => outer.start <= inner.start && outer.end >= inner.end;

/** With more traffic, an attack can have more parties or a scan another main port, and so another id. */
const isAlike = ({ finding: outer, sources, targets }: Described, { finding: inner, ...parties }: Described): boolean =>
  outer.kind === inner.kind &&
  outer.domain === inner.domain &&
  (outer.type === 'scan' || outer.service?.port === inner.service?.port) &&
  inner.sites.every((site) => outer.sites.includes(site)) &&
  !sources.isDisjointFrom(parties.sources) &&
  !targets.isDisjointFrom(parties.targets);

/**
 * Analyses that share a file can both hold a finding. It stays in the one with more files, or else the later one. An
 * analysis that is left with no finding and no file of its own goes. `views` are oldest first, and keep their order.
 * A dismissed finding stands only for one with its own id. `listedAs` leads from any other id to the one that stays.
 */
export function withoutRepeats<View extends { analysis: Analysis }>(
  views: View[],
  isDismissed: (finding: Finding) => boolean,
): { views: View[]; listedAs: Map<string, string> } {
  const kept = new Map<View, Analysis>();
  const listedAs = new Map<string, string>();
  const fileCount = ({ analysis }: View): number => analysis.capture.files.length;
  for (const view of views.toReversed().sort((first, second) => fileCount(second) - fileCount(first))) {
    const own = hashesOf(view.analysis);
    const overlapping = [...kept.values()].filter((other) => !own.isDisjointFrom(hashesOf(other)));
    const listed = overlapping.flatMap(describe);
    const findings: Finding[] = [];
    for (const inner of describe(view.analysis)) {
      const { finding } = inner;
      const spanning = listed.filter((outer) => spans(outer.finding, finding));
      if (spanning.some((outer) => outer.finding.id === finding.id)) continue;
      const twin = spanning.find((outer) => isAlike(outer, inner) && !isDismissed(outer.finding));
      if (twin && !isDismissed(finding)) listedAs.set(finding.id, twin.finding.id);
      else findings.push(finding);
    }
    const isCovered = overlapping.some((other) => own.isSubsetOf(hashesOf(other)));
    if (findings.length > 0 || !isCovered) kept.set(view, { ...view.analysis, findings });
  }
  for (const { id } of [...kept.values()].flatMap(({ findings }) => findings)) listedAs.delete(id);
  return { views: views.flatMap((view) => (kept.has(view) ? { ...view, analysis: kept.get(view)! } : [])), listedAs };
}
