// Places the nodes. The same graph always gets the same picture.
import Graph from 'graphology';
import forceAtlas2 from 'graphology-layout-forceatlas2';

export interface Point {
  x: number;
  y: number;
}

export interface LayoutRequest {
  nodes: {
    id: string;
    /** It needs more room than the others. */
    prominent: boolean;
    /** Where it, or the group that it came out of, was before. */
    from?: Point;
    pinned?: Point;
  }[];
  /** By index into `nodes`. */
  edges: { source: number; target: number; /** An attack that must be seen from end to end. */ bold: boolean }[];
}

/** Every layout fills this box. */
export const BOX = { width: 1.9, height: 1 };
/** Labels run sideways, so a node needs this much more room across than up. */
const LABEL_STRETCH = 1.45;
const BOLD_EDGE_LENGTH = 0.31;

const FEW = 10;

/** A number from 0 to 1 that depends on the text alone (FNV-1a, then mixed). */
function seeded(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

export function computeLayout(request: LayoutRequest): Point[] {
  const points = forceLayout(request);
  if (!request.nodes.some(({ from }) => from)) layOnSide(points);
  fit(points);
  if (points.length > FEW) evenOut(points);
  spread(points, request);
  return points;
}

function forceLayout({ nodes, edges }: LayoutRequest): Point[] {
  const graph = new Graph({ type: 'undirected' });
  const scale = 20 * Math.sqrt(nodes.length);
  const linked = new Map<number, Point>();
  for (const { source, target } of edges) {
    if (nodes[source].from) linked.set(target, nodes[source].from);
    if (nodes[target].from) linked.set(source, nodes[target].from);
  }
  nodes.forEach(({ id, from }, index) => {
    const near = from ?? linked.get(index);
    const scatter = near ? 0.05 : 1;
    graph.addNode(index, {
      x: ((near ? near.x / BOX.width - 0.5 : 0) + (seeded(`x${id}`) - 0.5) * scatter) * scale,
      y: ((near ? near.y / BOX.height - 0.5 : 0) + (seeded(`y${id}`) - 0.5) * scatter) * scale,
    });
  });
  for (const { source, target } of edges) graph.mergeEdge(source, target);
  const isLarge = nodes.length > 500;
  const settings = {
    scalingRatio: 10,
    strongGravityMode: true,
    gravity: 0.08,
    slowDown: 3,
    barnesHutOptimize: isLarge,
    barnesHutTheta: 1,
  };
  const positions = forceAtlas2(graph, { iterations: isLarge ? 120 : 300, settings });
  return nodes.map((_, index) => positions[index]);
}

/** Turns the longest axis level, as screens are wide. */
function layOnSide(points: Point[]): void {
  const mean = (valueOf: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + valueOf(point), 0) / points.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const skew = mean(({ x, y }) => (x - middleX) * (y - middleY));
  const angle =
    Math.atan2(
      2 * skew,
      mean(({ x, y }) => (x - middleX) ** 2 - (y - middleY) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points)
    Object.assign(point, { x: point.x * cos + point.y * sin, y: point.y * cos - point.x * sin });
}

function fit(points: Point[]): void {
  // A few nodes in the corners would look lost.
  const share = Math.min(1, 0.3 + points.length * 0.07);
  const rangeOf = (axis: keyof Point): [number, number] => {
    const values = points.map((point) => point[axis]);
    return [(Math.min(...values) + Math.max(...values)) / 2, Math.max(...values) - Math.min(...values)];
  };
  const [[middleX, width], [middleY, height]] = [rangeOf('x'), rangeOf('y')];
  // A chain must not be stretched into a zigzag.
  const least = Math.max(width, height, 1e-9) / 3;
  for (const point of points) {
    point.x = BOX.width * (0.5 + (share * (point.x - middleX)) / Math.max(width, least));
    point.y = BOX.height * (0.5 + (share * (point.y - middleY)) / Math.max(height, least));
  }
}

/** Forces leave a dense core within a wide rim. This moves each node part of the way to an even spread, in order. */
function evenOut(points: Point[]): void {
  const along = (axis: keyof Point, members: Point[], length: number, share: number): void =>
    members
      .sort((first, second) => first[axis] - second[axis])
      .forEach((point, rank) => (point[axis] += ((length * (rank + 0.5)) / members.length - point[axis]) * share));
  const sorted = [...points];
  along('x', sorted, BOX.width, 0.8);
  // Strip by strip, a large graph also fills the corners.
  const strip = Math.ceil(points.length / Math.max(1, Math.floor(Math.sqrt(points.length) / 3)));
  for (let at = 0; at < sorted.length; at += strip) along('y', sorted.slice(at, at + strip), BOX.height, 0.65);
}

/** Moves a node sideways off the line between two others. */
function clearLine(point: Point, from: Point, to: Point, clearance: number): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [alongX, alongY] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const along = (point.x - from.x) * alongX + (point.y - from.y) * alongY;
  const aside = (point.y - from.y) * alongX - (point.x - from.x) * alongY;
  if (!(along > 0 && along < length && Math.abs(aside) < clearance)) return;
  const step = ((aside < 0 ? -clearance : clearance) - aside) / 2;
  point.x -= alongY * step;
  point.y += alongX * step;
}

/** Pushes apart nodes that are too close, and makes room for bold edges. */
function spread(points: Point[], { nodes, edges }: LayoutRequest): void {
  const gap = Math.min(0.22, 0.8 * Math.sqrt((BOX.width * BOX.height) / LABEL_STRETCH / points.length));
  const prominent = nodes.filter((node) => node.prominent).length;
  const wideGap = Math.max(gap, Math.min(0.17, 0.5 / Math.sqrt(prominent)));
  const room = nodes.map((node) => (node.prominent ? wideGap : gap) / 2);
  const bold = edges.filter((edge) => edge.bold);
  const push = (first: number, second: number, wanted: number): void => {
    const [from, to] = [points[first], points[second]];
    const across = (to.x - from.x) / LABEL_STRETCH || 1e-6;
    const up = to.y - from.y || 1e-6 * ((first % 7) - 3);
    const step = (wanted / Math.sqrt(across * across + up * up) - 1) / 2;
    if (step <= 0) return;
    from.x -= across * step * LABEL_STRETCH;
    from.y -= up * step;
    to.x += across * step * LABEL_STRETCH;
    to.y += up * step;
  };
  const order = points.map((_, index) => index);
  for (let pass = 0; pass < 60; pass++) {
    for (const { source, target } of bold) {
      push(source, target, Math.min(BOLD_EDGE_LENGTH, gap * 2.5));
      points.forEach((point, index) => {
        if (index !== source && index !== target) clearLine(point, points[source], points[target], room[index] * 0.9);
      });
    }
    order.sort((first, second) => points[first].x - points[second].x);
    order.forEach((first, at) => {
      const reach = points[first].x + (room[first] + wideGap / 2) * LABEL_STRETCH;
      for (let next = at + 1; next < order.length && points[order[next]].x < reach; next++) {
        push(first, order[next], room[first] + room[order[next]]);
      }
    });
    points.forEach((point, index) => {
      const inside = { x: Math.max(0, Math.min(point.x, BOX.width)), y: Math.max(0, Math.min(point.y, BOX.height)) };
      Object.assign(point, nodes[index].pinned ?? inside);
    });
  }
}
