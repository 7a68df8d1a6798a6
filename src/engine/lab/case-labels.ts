// The analysts' verdicts, as labels.
import { existsSync } from 'node:fs';
import type { Analysis, Finding } from '../../shared/analysis.ts';
import { isAlert } from '../../shared/attack-types.ts';
import type { CaseRecord } from '../../shared/cases.ts';
import { hostsById } from '../../shared/parties.ts';
import { listCases, loadOverview, readCase, type Store } from '../store/index.ts';
import type { Label, Parties } from './labels.ts';

/**
 * A confirmed finding is an attack. Hosts with no confirmed or undecided finding are bystanders. A capture is benign
 * only if someone has looked at it and dismissed every alert; null stands for one that says neither.
 */
function partiesOf({ findings, hosts, health }: Analysis, record: CaseRecord): Parties | null {
  const verdicts = new Map(record.verdicts.map(({ findingId, verdict }) => [findingId, verdict]));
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

/** A label for the newest analysis of each set of captures. A case counts as one network. */
export function labelsFromCases(store: Store): { labels: Label[]; warnings: string[] } {
  const labels: Label[] = [];
  const warnings: string[] = [];
  const seen = new Set<string>();
  for (const { id, title } of listCases(store)) {
    const record = readCase(store, id);
    if (record.verdicts.length === 0 && record.case.status !== 'closed') continue;
    for (const entry of record.analyses) {
      const content = entry.captures.map(({ sha256 }) => sha256).join();
      if (seen.has(content)) continue;
      seen.add(content);
      const analysis = loadOverview(store, id, entry.id);
      const { files } = analysis.capture;
      const name = `${title}/${files[0].name} (${files[0].sha256.slice(0, 8)})`;
      const paths = files.map(({ path }) => path);
      const parties = partiesOf(analysis, record);
      if (!parties) warnings.push(`${name} is left out: no finding is confirmed, and it is not known to be benign.`);
      else if (!paths.every(existsSync)) warnings.push(`${name} is left out: the capture is no longer there.`);
      else labels.push({ ...parties, name, paths, network: id, sha256: files[0].sha256 });
    }
  }
  return { labels, warnings };
}
