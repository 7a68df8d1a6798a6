import type { Analysis, Finding } from '../../shared/analysis.ts';
import type { AttackType, Severity } from '../../shared/attack-types.ts';
import type { HostsById } from '../../shared/parties.ts';
import { seriesByType } from '../charts/series.ts';
import { culpritsOf } from '../findings/parties.ts';

export interface TypeRow {
  type: AttackType;
  findings: Finding[];
  severity: Severity;
  /** Local devices on either side. */
  devices: number;
  /** As the findings state them, so a packet that two of them share counts twice. */
  packets: number;
  series: number[];
}

/** Findings are given, and rows come, most severe first. */
export function rowsByType(findings: Finding[], { timeline, capture }: Analysis, hosts: HostsById): TypeRow[] {
  return [...Map.groupBy(findings, (finding) => finding.type)].map(([type, members]) => {
    const parties = new Set(members.flatMap(({ sources, targets }) => [...sources, ...targets]));
    const [{ packets: series }] = seriesByType(members, timeline);
    return {
      type,
      findings: members,
      severity: members[0].severity,
      devices: [...parties].filter((id) => hosts.get(id)?.kind === 'device').length,
      packets: Math.min(
        members.reduce((sum, { packets }) => sum + packets, 0),
        capture.packets,
      ),
      series,
    };
  });
}

export interface Attack {
  source: string;
  /** Null for the network at large: no target, or many. */
  target: string | null;
  type: AttackType;
  findings: Finding[];
}

/** One for each source, target and type. Past `limit` hosts on a side, the rest are one entry whose id is `OTHERS`. */
export function attacksOf(findings: Finding[], hosts: HostsById, limit: number): Attack[] {
  const [source, target] = [firstFew(limit), firstFew(limit)];
  const attacks = new Map<string, Attack>();
  for (const finding of findings) {
    const targets = new Set(targetsOf(finding, target));
    for (const from of new Set(culpritsOf(finding, hosts).map(source))) {
      for (const to of targets) {
        const key = JSON.stringify([from, to, finding.type]);
        const attack = attacks.get(key) ?? { source: from, target: to, type: finding.type, findings: [] };
        attacks.set(key, attack);
        attack.findings.push(finding);
      }
    }
  }
  return [...attacks.values()];
}

export const OTHERS = '';
const MOST_LINES = 3;

/** A line to each target of a sweep would bury all the other attacks. */
function targetsOf({ targets }: Finding, keep: (id: string) => string): (string | null)[] {
  return targets.length && targets.length <= MOST_LINES ? targets.map(keep) : [null];
}

function firstFew(limit: number): (id: string) => string {
  const kept = new Set<string>();
  return (id) => {
    if (kept.size < limit) kept.add(id);
    return kept.has(id) ? id : OTHERS;
  };
}
