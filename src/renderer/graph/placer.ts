import type { GraphView } from '../../shared/graph-view.ts';
import { boldEdges, isProminent } from './appearance.ts';
import type { LayoutRequest, Point } from './layout.ts';

export type Positions = Map<string, Point>;

const REMEMBERED = 12;

/** Lays graphs out in a worker. A graph that grew out of the last one starts from its picture. */
export class Placer {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private last: Positions = new Map();
  /** By the graph's nodes, so that undoing a filter or closing a group brings the same picture back. */
  private readonly known = new Map<string, Positions>();

  start(): Worker {
    return (this.worker ??= new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' }));
  }

  async place(view: GraphView, pinned: Record<string, Point>): Promise<Positions> {
    return (this.last = await this.layOut(view, pinned));
  }

  /** Without taking it for the picture on show. One at a time, since the worker's answers do not say whose they are. */
  layOut(view: GraphView, pinned: Record<string, Point>): Promise<Positions> {
    const key = view.nodes
      .map(({ id }) => id)
      .sort()
      .join('\n');
    const laidOut = this.queue.then(async () => {
      const positions = this.known.get(key) ?? (await this.compute(view, pinned));
      this.known.set(key, positions);
      if (this.known.size > REMEMBERED) this.known.delete(this.known.keys().next().value!);
      return positions;
    });
    this.queue = laidOut.catch(() => {});
    return laidOut;
  }

  forget(): void {
    this.known.clear();
    this.last = new Map();
  }

  private async compute(view: GraphView, pinned: Record<string, Point>): Promise<Positions> {
    const { nodes, edges } = view;
    if (!nodes.length) return new Map();
    const kept = nodes.filter(({ id }) => this.last.has(id)).length;
    const earlier: Positions = kept > this.last.size * 0.8 && kept > 10 ? this.last : new Map();
    const indexOf = new Map(nodes.map(({ id }, index) => [id, index]));
    const bold = boldEdges(view);
    const request: LayoutRequest = {
      nodes: nodes.map((node) => ({
        id: node.id,
        prominent: isProminent(node),
        from: earlier.get(node.id) ?? earlier.get(node.parent ?? ''),
        pinned: pinned[node.id],
      })),
      edges: edges.map(({ id, source, target }) => ({
        source: indexOf.get(source)!,
        target: indexOf.get(target)!,
        bold: bold.has(id),
      })),
    };
    const worker = this.start();
    const points = await new Promise<Point[]>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(`The layout failed: ${message}`));
      worker.postMessage(request);
    });
    return new Map(nodes.map(({ id }, index) => [id, points[index]]));
  }
}
