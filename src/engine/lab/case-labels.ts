// The analysts' verdicts, as labels.
import { existsSync } from 'node:fs';
import type { Analysis, Finding } from '../../shared/analysis.ts';
import { isAlert } from '../../shared/attack-types.ts';
import type { CaseRecord } from '../../shared/cases.ts';
import { hostsById } from '../../shared/parties.ts';
import { readableOverviews } from '../store/analyses.ts';
import { listCases, readCase, type Store } from '../store/index.ts';
import type { Label, Parties } from './labels.ts';

/**
 * A confirmed finding is an attack. Hosts with no confirmed or undecided finding are bystanders. A capture is benign
 * only if someone has looked at it and dismissed every alert; null stands for one that says neither.
 */
function partiesOf(analysis: Analysis, record: CaseRecord): Parties | null {
  const { hosts, health } = analysis;
  const verdicts = new Map(record.verdicts.map(({ findingId, verdict }) => [findingId, verdict]));
  // A lead counts once it has been judged, which took a higher sensitivity.
  const findings = [...analysis.findings, ...(analysis.leads ?? []).filter(({ id }) => verdicts.has(id))];
  const confirmed = findings.filter(({ id }) => verdicts.get(id) === 'confirmed');
  const undecided = findings.filter(({ id }) => !verdicts.has(id));
  const wasLookedAt = undecided.length < findings.length || record.case.status === 'closed';
  if (health.unanalysable || (confirmed.length === 0 && (!wasLookedAt || undecided.some(isAlert)))) return null;

  const byId = hostsById(hosts);
  const isCrowd = (id: string): boolean => byId.get(id)?.kind === 'crowd';
  const addressesOf = (ids: string[]): string[] =>
    ids.flatMap((id) => {
      const host = byId.get(id);
      return host && !host.members ? [host.addresses[0] ?? host.macs[0]] : [];
    });
  const sourcesOf = (some: Finding[]): string[] => some.flatMap(({ sources }) => sources);
  // Leaving out the sources of undecided leads would spare the model its own false alarms, so only alerts count.
  const suspects = new Set(sourcesOf([...confirmed, ...undecided.filter(isAlert)]));
  return {
    attacks: confirmed.map(({ type, sources, targets }) => ({
      type,
      attackers: addressesOf(sources),
      victims: addressesOf(targets),
      crowd: sources.some(isCrowd),
    })),
    bystanders: addressesOf(hosts.filter(({ id, judged }) => judged && !suspects.has(id)).map(({ id }) => id)),
  };
}

/**
 * A label for the newest analysis of each set of captures. A case counts as one network. No file is in two labels, or
 * a model could be tested on what it trained on: the analysis of more files stays, or else that of the newer case.
 */
export function labelsFromCases(store: Store): { labels: Label[]; warnings: string[] } {
  const warnings: string[] = [];
  const candidates = listCases(store).flatMap(({ id, title }) => {
    const record = readCase(store, id);
    if (record.verdicts.length === 0 && record.case.status !== 'closed') return [];
    const byContent = Map.groupBy(record.analyses, ({ captures }) => captures.map(({ sha256 }) => sha256).join());
    return [...byContent.values()].map(([entry]) => ({ title, record, entry }));
  });
  const labels: Label[] = [];
  const taken = new Set<string>();
  for (const { title, record, entry } of candidates.sort((a, b) => b.entry.captures.length - a.entry.captures.length)) {
    const [first] = entry.captures;
    const name = `${title}/${first.name} (${first.sha256.slice(0, 8)})`;
    const leaveOut = (why: string): unknown => warnings.push(`${name} is left out: ${why}.`);
    const [analysis] = readableOverviews(store, record.case.id, [entry]);
    const parties = analysis && partiesOf(analysis, record);
    const paths = analysis?.capture.files.map(({ path }) => path);
    const hashes = entry.captures.map(({ sha256 }) => sha256);
    if (hashes.some((hash) => taken.has(hash))) leaveOut('another analysis holds the same capture');
    else if (!analysis) leaveOut('its analysis cannot be read');
    else if (!parties) leaveOut('no finding is confirmed, and it is not known to be benign');
    else if (!paths.every(existsSync)) leaveOut('the capture is no longer there');
    else {
      labels.push({ ...parties, name, paths, network: record.case.id, hashes });
      for (const hash of hashes) taken.add(hash);
    }
  }
  return { labels, warnings };
}
