// How hosts fold into groups, and how a group splits when it is opened.
import { plural } from '../../../shared/format.ts';
import type { Grouping } from '../../../shared/graph-view.ts';
import { formatNetwork, isIpv4 } from '../../decode/address.ts';
import { hostIdAt } from '../../results/host-at.ts';
import { HOST_KINDS, type AnalysisResult } from '../../results/tables.ts';
import { linksByHost, otherEnd } from '../lookup.ts';
import type { Mask } from '../mask.ts';

/** One way of telling hosts apart. */
interface Level {
  keyOf(row: number): string | number;
  /** From one member. The id must not depend on which. */
  describe(row: number): { id: string; name: string };
}

export interface Group {
  id: string;
  name: string;
  /** Host rows, the largest first. */
  members: number[];
  /** The ways in which it can still be split. */
  levels: Level[];
  parent: string | null;
}

export const groupLabel = ({ name, members }: Group): string => `${name} · ${plural(members.length, 'host')}`;

const byName = (nameOf: (row: number) => string): Level => ({
  keyOf: nameOf,
  describe: (row) => ({ id: nameOf(row), name: nameOf(row) }),
});

function byPrefix({ tables: { hosts, addresses } }: AnalysisResult, ipv4Bits: number, ipv6Bits: number): Level {
  const { words } = addresses;
  const prefixOf = (row: number): string => {
    const at = hosts.address[row] * 4;
    return formatNetwork({ words: words.subarray(at, at + 4), bits: isIpv4(words, at) ? 96 + ipv4Bits : ipv6Bits });
  };
  return {
    ...byName(prefixOf),
    keyOf(row) {
      const at = hosts.address[row] * 4;
      if (isIpv4(words, at)) return -1 - (words[at + 3] >>> (32 - ipv4Bits));
      return Math.floor(((words[at] >>> 0) * 65_536 + (words[at + 1] >>> 16)) / 2 ** (48 - ipv6Bits));
    },
  };
}

/** `drawn` holds the hosts that are drawn alone in any case. */
export function levelsOf(result: AnalysisResult, grouping: Grouping, drawn: Mask): Level[] {
  const { analysis, tables } = result;
  const { hosts, links } = tables;
  const kindOf = (row: number): string => HOST_KINDS[hosts.kind[row]];
  const area = byName((row) => {
    if (kindOf(row) === 'group') return 'Multicast';
    return kindOf(row) === 'device' ? (analysis.hosts[hosts.detail[row]]?.subnet ?? 'Local') : 'Outside';
  });
  const byAddress = [area, byPrefix(result, 8, 16), byPrefix(result, 16, 32), byPrefix(result, 24, 48)];
  if (grouping === 'subnet') return byAddress;
  if (grouping === 'community') return [byName((row) => `Community ${hosts.community[row]}`), ...byAddress];
  if (grouping === 'site') {
    const sitesOf = (row: number): string => analysis.hosts[hosts.detail[row]]?.sites.join(', ') ?? '';
    return [byName((row) => (kindOf(row) !== 'remote' && sitesOf(row)) || area.describe(row).name), ...byAddress];
  }

  // Outside hosts gather at the host that they talk to most, which keeps the picture a tree.
  const linksOf = linksByHost(result);
  const anchorOf = (row: number): number => {
    let heaviest = -1;
    if (kindOf(row) !== 'remote') return -1;
    for (const link of linksOf(row)) {
      if (drawn[otherEnd(result, link, row)] && (heaviest < 0 || links.bytes[link] > links.bytes[heaviest]))
        heaviest = link;
    }
    return heaviest < 0 ? -1 : otherEnd(result, heaviest, row);
  };
  const byAnchor: Level = {
    keyOf(row) {
      const anchor = anchorOf(row);
      return anchor < 0 ? area.keyOf(row) : anchor;
    },
    describe: (row) =>
      anchorOf(row) < 0 ? area.describe(row) : { id: `peers of ${hostIdAt(result, anchorOf(row))}`, name: 'Outside' },
  };
  return [byAnchor, ...byAddress];
}

/**
 * At most `room` parts, by the first level that tells the members apart. The smallest parts that do not fit stay
 * together in the last. A part with one member is that host.
 */
export function splitGroup(group: Group, room: number, keepFirstLevel = false): Group[] {
  const { levels, members } = group;
  for (const [depth, level] of levels.entries()) {
    const parts = [...Map.groupBy(members, (row) => level.keyOf(row)).values()];
    if (parts.length === 1 && !keepFirstLevel) continue;
    return fit(group, parts, room, (rows) => {
      const { id, name } = level.describe(rows[0]);
      return { id: `${group.id}/${id}`, name, members: rows, levels: levels.slice(depth + 1), parent: group.id };
    });
  }
  return splitIntoHosts(group, room);
}

export function splitIntoHosts(group: Group, room: number): Group[] {
  const parts = group.members.map((row) => [row]);
  return fit(group, parts, room, (members) => ({ ...group, members, parent: group.id }));
}

function fit(group: Group, parts: number[][], room: number, toGroup: (rows: number[]) => Group): Group[] {
  if (parts.length <= room) return parts.map(toGroup);
  const rest = {
    ...group,
    id: `${group.id}/+`,
    name: 'Others',
    members: parts.slice(room - 1).flat(),
    parent: group.id,
  };
  return [...parts.slice(0, room - 1).map(toGroup), rest];
}
