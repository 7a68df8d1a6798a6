import type { Finding } from '../../shared/analysis.ts';
import type { HostsById } from '../../shared/parties.ts';

/** The sources to blame: the device that forged a crowd of addresses stands in for that crowd. */
export function culpritsOf({ sources }: Finding, hosts: HostsById): string[] {
  return [...new Set(sources.map((id) => hosts.get(id)?.members?.sender ?? id))];
}
