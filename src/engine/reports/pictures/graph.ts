// Hosts stand in columns by their part, not in a force layout: nothing overlaps, and an attack reads from left to right.
import type { Host } from '../../../shared/analysis.ts';
import { ATTACK_TYPE_LABELS, type AttackType } from '../../../shared/attack-types.ts';
import { capitalise, formatCount, plural } from '../../../shared/format.ts';
import { rangeHolds } from '../../../shared/identifiers.ts';
import { hostsById } from '../../../shared/parties.ts';
import type { PageElement } from '../../../shared/report.ts';
import { element } from '../element.ts';
import { PALETTE } from '../palette.ts';
import type { Party, ReportAnalysis } from '../schema.ts';
import { clip } from '../strings.ts';
import { heading, label, legend, NEUTRAL, picture, round, TYPE_COLOURS, WIDTH, type Picture } from './canvas.ts';

const COLUMNS = ['Sources', 'Posing as', 'Targets', 'Their other peers', 'Clients', 'Servers'] as const;
type Column = (typeof COLUMNS)[number];

interface Node {
  host: Host;
  column: Column;
  /** The type of the finding that it is to blame for. */
  type?: AttackType;
}

interface Edge {
  from: Node;
  to: Node;
  /** Absent for ordinary traffic. */
  type?: AttackType;
}

const MAX_ROWS = 6;
const MAX_PEERS = 4;
const PER_FINDING = 3;
const CARD = { height: 40, gap: 10 };
const TOP = 24;

function layOut({ hosts: listed, findings, links }: ReportAnalysis): { columns: Map<Column, Node[]>; edges: Edge[] } {
  const hosts = hostsById(listed);
  const columns = new Map<Column, Node[]>(COLUMNS.map((column) => [column, []]));
  const edges: Edge[] = [];
  const find = (column: Column, id: string): Node | undefined =>
    columns.get(column)!.find((node) => node.host.id === id);
  const place = (column: Column, id: string, type?: AttackType): Node[] => {
    const [nodes, host] = [columns.get(column)!, hosts.get(id)];
    const room = column === 'Their other peers' ? MAX_PEERS : MAX_ROWS;
    if (host && !find(column, id) && nodes.length < room) nodes.push({ host, column, type });
    return nodes.filter((node) => node.host.id === id);
  };
  const join = (sources: Node[], targets: Node[], type?: AttackType): void => {
    for (const from of sources) {
      for (const to of targets)
        if (!edges.some((edge) => edge.from === from && edge.to === to)) edges.push({ from, to, type });
    }
  };
  const pictured = findings.filter((finding) => finding.inDetail);
  for (const { parties, type } of pictured) {
    if (columns.get('Sources')!.length === MAX_ROWS || columns.get('Targets')!.length === MAX_ROWS) break;
    const placeAll = (column: Column, parts: Party['part'][], blame?: AttackType): Node[] =>
      parties
        .filter(({ part }) => parts.includes(part))
        .slice(0, PER_FINDING)
        .flatMap(({ host }) => place(column, host, blame));
    const senders = placeAll('Sources', ['sender', 'crowd', 'reflector'], type);
    // Other findings' lines would run through a column of masks.
    const showsMasks = !senders.length || pictured.length === 1;
    const masks = showsMasks ? placeAll(senders.length ? 'Posing as' : 'Sources', ['forged'], type) : [];
    join(senders, masks, type);
    join(masks.length ? masks : senders, placeAll('Targets', ['target', 'endpoint']), type);
  }
  const involved = new Set(pictured.flatMap(({ sources, targets }) => [...sources, ...targets]));
  // A few forged addresses escape their crowd, and must not be shown as the target's real peers.
  const forgedRanges = listed.flatMap(({ members }) => (members?.forged && members.prefix) || []);
  const mayBeForged = (id: string): boolean =>
    forgedRanges.some((range) => rangeHolds(range, hosts.get(id)?.label ?? '')) && hosts.get(id)?.kind === 'remote';
  const hasAttack = columns.get('Sources')!.length > 0;
  for (const { source, target } of links) {
    if (!hasAttack) join(place('Clients', source), place('Servers', target));
    for (const [near, far] of [
      [source, target],
      [target, source],
    ]) {
      const victim = find('Targets', near);
      if (victim && !involved.has(far) && !mayBeForged(far)) join([victim], place('Their other peers', far));
    }
  }
  return { columns: new Map([...columns].filter(([, nodes]) => nodes.length)), edges };
}

function describe({ names, roles, vendor, members, kind }: Host): string {
  if (members)
    return members.forged ? `${formatCount(members.count)} forged` : plural(members.count, 'address', 'addresses');
  const fallback =
    { device: 'Local device', remote: 'Outside host', group: 'Multicast or broadcast' }[kind as string] ?? '';
  return names[0]?.name ?? capitalise(roles[0]?.role ?? vendor ?? fallback);
}

export function graphPicture(analysis: ReportAnalysis): Picture | null {
  const { columns, edges } = layOut(analysis);
  if (!edges.length) return null;
  const cardWidth = [240, 184, 144][columns.size - 2];
  const characters = Math.floor((cardWidth - 30) / 6.1);
  const pitch = CARD.height + CARD.gap;
  const rows = Math.max(...[...columns.values()].map((nodes) => nodes.length));
  const left = (column: Column): number =>
    round(1 + ([...columns.keys()].indexOf(column) * (WIDTH - cardWidth - 2)) / (columns.size - 1));
  const top = (node: Node): number => {
    const nodes = columns.get(node.column)!;
    return TOP + (nodes.indexOf(node) + (rows - nodes.length) / 2) * pitch;
  };

  const connector = ({ from, to, type }: Edge): PageElement[] => {
    const [x1, y1, x2, y2] = [
      left(from.column) + cardWidth,
      top(from) + CARD.height / 2,
      left(to.column),
      top(to) + CARD.height / 2,
    ];
    const [colour, middle, end] = [type ? TYPE_COLOURS[type] : NEUTRAL, round((x1 + x2) / 2), type ? x2 - 8 : x2];
    return [
      element('path', {
        d: `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${end} ${y2}`,
        fill: 'none',
        stroke: colour,
        'stroke-width': type ? 2.2 : 1,
      }),
      ...(type ? [element('path', { d: `M${x2 - 1} ${y2}l-8 -4.5v9z`, fill: colour })] : []),
    ];
  };
  const card = (node: Node): PageElement[] => {
    const { host, type } = node;
    const [x, y, colour] = [left(node.column), top(node), type ? TYPE_COLOURS[type] : NEUTRAL];
    const box = { x, y, width: cardWidth, height: CARD.height, rx: 7 };
    const outline = {
      stroke: type ? colour : node.column === 'Targets' ? PALETTE.ink : '#cfd4dc',
      ...(host.members && { 'stroke-dasharray': '4 3' }),
    };
    const title = host.members?.prefix ?? host.label;
    return [
      element('rect', { ...box, fill: type ? colour : '#ffffff', 'fill-opacity': type ? 0.07 : 1, ...outline }),
      element('circle', {
        cx: x + 13,
        cy: y + CARD.height / 2,
        r: 4,
        fill: host.kind === 'device' ? colour : '#ffffff',
        stroke: colour,
        'stroke-width': 1.4,
      }),
      label(x + 24, y + 17, clip(title, characters), { fill: PALETTE.ink, 'font-weight': 'bold' }),
      label(x + 24, y + 31, clip(describe(host), characters + 3), { 'font-size': 10 }),
    ];
  };

  const types = [...new Set(edges.flatMap((edge) => edge.type ?? []))];
  const entries =
    types.length > 1 ? types.map((type) => ({ text: ATTACK_TYPE_LABELS[type], colour: TYPE_COLOURS[type] })) : [];
  const height = TOP + rows * pitch + (entries.length ? 14 : -6);
  const caption = types.length
    ? 'The main parties to the findings. Grey lines are other traffic; a filled dot is a local device.'
    : 'The busiest conversations. A filled dot is a local device.';
  return picture(height, caption, [
    ...[...columns.keys()].map((column) => heading(left(column), column)),
    ...edges.flatMap(connector),
    ...[...columns.values()].flat().flatMap(card),
    ...legend(height - 3, entries),
  ]);
}
