import type { Host } from '../../shared/analysis.ts';
import { HOST_KINDS } from '../results/tables.ts';
import { inRange, type HostTerm, type Standing } from './filter/syntax.ts';
import { detailedHosts, hostCount, perResult, rowsOfHosts } from './lookup.ts';
import { maskOfRows, maskWhere, type Mask } from './mask.ts';
import { isFlagged, type Scope } from './scope.ts';

const lowerTexts = perResult(({ tables }) => tables.texts.map((text) => text.toLowerCase()));

/** The hosts that a term describes. */
export function describedHosts(scope: Scope, term: HostTerm): Mask {
  const { result } = scope;
  const { hosts } = result.tables;
  const count = hostCount(result);
  const detailed = (matches: (host: Host) => boolean, mask: Mask = new Uint8Array(count)): Mask => {
    for (const { row, host } of detailedHosts(result).values()) if (matches(host)) mask[row] = 1;
    return mask;
  };
  switch (term.kind) {
    case 'host':
      return maskOfRows(count, rowsOfHosts(result, [term.id]));
    case 'mac':
      return detailed((host) => host.macs.includes(term.mac));
    case 'site':
      return detailed((host) => host.sites.some((site) => site.toLowerCase() === term.text));
    case 'name': {
      const texts = lowerTexts(result);
      const named = maskWhere(count, (row) => texts[hosts.name[row]].includes(term.text));
      return detailed((host) => wordsFor(host).some((word) => word.toLowerCase().includes(term.text)), named);
    }
    case 'score':
      return maskWhere(count, (row) => hosts.judged[row] === 1 && inRange(term.range, hosts.score[row]));
    case 'community':
      return maskWhere(count, (row) => inRange(term.range, hosts.community[row]));
    case 'is':
      return standingMask(scope, term.standing);
  }
}

const wordsFor = (host: Host): string[] => [
  host.label,
  host.vendor ?? '',
  ...host.names.map(({ name }) => name),
  ...host.roles.map(({ role }) => role),
];

function standingMask(scope: Scope, standing: Standing): Mask {
  const count = hostCount(scope.result);
  if (standing === 'attacker') return maskOfRows(count, scope.attacks.keys());
  if (standing === 'victim') return maskOfRows(count, scope.suffers.keys());
  if (standing === 'flagged') return maskWhere(count, (row) => isFlagged(scope, row));
  const kind = HOST_KINDS.indexOf(standing);
  return scope.result.tables.hosts.kind.map((candidate) => Number(candidate === kind));
}
