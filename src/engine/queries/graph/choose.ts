// Decides which hosts are drawn alone and which within groups.
import type { GraphRequest, Grouping } from '../../../shared/graph-view.ts';
import { HOST_KINDS, type AnalysisResult } from '../../results/tables.ts';
import type { Expression, Term } from '../filter/syntax.ts';
import { hostCount, linksByHost, otherEnd, perResult, rowsOfHosts } from '../lookup.ts';
import { maskOfRows, type Mask } from '../mask.ts';
import { matchFlows } from '../match-flows.ts';
import { matchHosts, standsForMany } from '../match-hosts.ts';
import { numberKey, orderBy, selectRows } from '../order.ts';
import { expressionOf, isFlagged, type Scope } from '../scope.ts';
import { levelsOf, splitGroup, splitIntoHosts, type Group } from './groups.ts';

export const MAX_NODES = 2000;
/** At first, local devices are drawn alone, and the largest outside hosts fill the picture up to a comfortable size. */
const FIRST_DEVICES = 100;
const FIRST_REMOTES = 8;
const COMFORTABLE = 36;
/** A group saves no room unless it holds this many. */
const SMALLEST_GROUP = 3;
const FIRST_GROUPS: Record<Grouping, number> = { auto: 30, subnet: 100, community: 100, site: 100 };
/** Of the most nodes, this many are kept for groups. */
const RESERVE = 100;
/** How many nodes come out of one opened group or expanded host. */
const STEP = 150;

export interface Choice {
  /** A group of one is a host. */
  parts: Group[];
  /** The flows to draw. */
  flows: Mask;
  full: boolean;
}

const largestFirst = perResult(({ tables: { hosts } }) =>
  orderBy(numberKey(hosts.kind.length, (row) => -hosts.bytesSent[row] - hosts.bytesReceived[row])),
);

export function chooseNodes(scope: Scope, request: GraphRequest): Choice {
  const { result } = scope;
  const expanded = rowsOfHosts(result, request.expanded);
  const revealed = rowsOfHosts(result, request.revealed);
  const { hosts, flows } = matching(scope, expressionOf(result, request.criteria), request.isolate, expanded);
  for (const row of revealed) hosts[row] = 1;
  const candidates = [...selectRows(largestFirst(result), hosts)];

  const notable = candidates.filter((row) => isNotable(scope, row));
  const alone = new Set([...revealed, ...expanded, ...notable]);
  let full = false;
  for (const host of expanded) {
    const neighbours = maskOfRows(hosts.length, neighboursOf(result, host));
    for (const row of candidates.filter((candidate) => neighbours[candidate]).slice(0, STEP)) {
      if (alone.size < MAX_NODES - RESERVE) alone.add(row);
      else full = true;
    }
  }
  if (request.grouping === 'auto') {
    // The more there is to see, the less room is left for ordinary hosts.
    const room = Math.max(FIRST_REMOTES, FIRST_DEVICES + FIRST_REMOTES - notable.length);
    for (const row of firstChoice(result, candidates).slice(0, room)) alone.add(row);
  }

  const levels = levelsOf(result, request.grouping, maskOfRows(hosts.length, alone));
  const root: Group = {
    id: 'group',
    name: '',
    members: candidates.filter((row) => !alone.has(row)),
    levels,
    parent: null,
  };
  const parts = [...alone].map((row): Group => ({ ...root, members: [row] }));
  for (const part of splitGroup(root, FIRST_GROUPS[request.grouping], true)) {
    const dissolves =
      request.grouping === 'auto' && part.members.length < SMALLEST_GROUP && parts.length < MAX_NODES - RESERVE;
    for (const piece of dissolves ? splitIntoHosts(part, SMALLEST_GROUP) : [part])
      parts.push({ ...piece, parent: null });
  }

  for (const id of request.opened) {
    const at = parts.findIndex((part) => part.id === id && part.members.length > 1);
    if (at < 0) continue;
    const room = Math.min(STEP, MAX_NODES - parts.length + 1);
    if (room < 2) full = true;
    else parts.splice(at, 1, ...(parts[at].members.length <= room ? splitIntoHosts : splitGroup)(parts[at], room));
  }
  return { parts, flows, full };
}

const isNotable = (scope: Scope, row: number): boolean =>
  scope.attacks.has(row) || scope.suffers.has(row) || isFlagged(scope, row) || standsForMany(scope.result, row);

const neighboursOf = (result: AnalysisResult, host: number): number[] =>
  Array.from(linksByHost(result)(host), (link) => otherEnd(result, link, host));

function firstChoice({ tables }: AnalysisResult, candidates: number[]): number[] {
  const ofKind = (kind: string): number[] => candidates.filter((row) => HOST_KINDS[tables.hosts.kind[row]] === kind);
  const devices = ofKind('device').slice(0, FIRST_DEVICES);
  return [...devices, ...ofKind('remote').slice(0, Math.max(FIRST_REMOTES, COMFORTABLE - devices.length))];
}

/** Terms that pick conversations. The others pick hosts. */
const TRAFFIC_TERMS = new Set<Term['kind']>(['port', 'protocol', 'time', 'state', 'frame', 'flow', 'type', 'findings']);

function aboutTraffic(expression: Expression): boolean {
  if ('part' in expression) return aboutTraffic(expression.part);
  return 'parts' in expression ? expression.parts.some(aboutTraffic) : TRAFFIC_TERMS.has(expression.kind);
}

/** A filter on hosts draws them with all traffic between them. One on traffic draws that traffic with both its ends. */
function matching(
  scope: Scope,
  expression: Expression,
  isolate: boolean,
  expanded: number[],
): { hosts: Mask; flows: Mask } {
  const { result } = scope;
  const { flows: columns, links } = result.tables;
  const byTraffic = aboutTraffic(expression);
  const flows = byTraffic ? matchFlows(scope, expression) : new Uint8Array(columns.link.length).fill(1);
  const hosts = isolate ? new Uint8Array(hostCount(result)) : matchHosts(scope, expression);
  const isExpanded = maskOfRows(hosts.length, expanded);
  for (let flow = 0; flow < flows.length; flow++) {
    const source = links.source[columns.link[flow]];
    const target = links.target[columns.link[flow]];
    if (isExpanded[source] || isExpanded[target]) flows[flow] = 1;
    else if (isolate || !byTraffic) continue;
    if (flows[flow]) hosts[source] = hosts[target] = 1;
  }
  for (const row of expanded) hosts[row] = 1;
  // The real sender of a forged flood has no flow to its victim, yet they are neighbours.
  for (const finding of expanded.length ? scope.findings : []) {
    const [sources, targets] = [rowsOfHosts(result, finding.sources), rowsOfHosts(result, finding.targets)];
    if (sources.some((row) => isExpanded[row])) for (const row of [...sources, ...targets]) hosts[row] = 1;
    if (targets.some((row) => isExpanded[row])) for (const row of sources) hosts[row] = 1;
  }
  return { hosts, flows };
}
