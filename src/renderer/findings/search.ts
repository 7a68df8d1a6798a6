import type { Finding, Host } from '../../shared/analysis.ts';
import { ATTACK_TYPE_LABELS } from '../../shared/attack-types.ts';
import { formatService } from '../../shared/format.ts';
import type { HostsById } from '../../shared/parties.ts';

/** Whether the text holds every word of the query, in any order and case. */
export function matchesAll(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

/** All that a host can be searched by. */
export function hostText({ label, addresses, macs, vendor, names, roles }: Host): string {
  return [
    label,
    ...addresses,
    ...macs,
    vendor,
    ...names.map(({ name }) => name),
    ...roles.map(({ role }) => role),
  ].join(' ');
}

/** All that a finding can be searched by. */
export function findingText(finding: Finding, hosts: HostsById): string {
  const { title, type, severity, service, domain, techniques, sources, targets } = finding;
  const parties = [...sources, ...targets].flatMap((id) => hosts.get(id) ?? []).map(hostText);
  return [
    title,
    ATTACK_TYPE_LABELS[type],
    severity,
    service && formatService(service),
    domain,
    ...techniques,
    ...parties,
  ].join(' ');
}
