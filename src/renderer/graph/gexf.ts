import Graph from 'graphology';
import { write } from 'graphology-gexf/browser';
import { safeText } from '../../shared/format.ts';
import type { GraphView } from '../../shared/graph-view.ts';
import type { Styled } from './styling.ts';
import type { Positions } from './placer.ts';

/** Gephi's canvas has about this many units a side. */
const SCALE = 1000;

export function toGexf({ nodes, edges }: GraphView, positions: Positions, styled: Styled): string {
  const graph = new Graph({ type: 'directed' });
  for (const { id, label, host, count, bytes, score, subnet, community } of nodes) {
    const { x, y } = positions.get(id)!;
    const { mark, radius } = styled.nodes.get(id)!;
    graph.addNode(id, {
      ...{ label, x: x * SCALE, y: y * SCALE, size: radius, color: mark.colour },
      ...{ kind: host?.kind ?? 'folded', address: safeText(host?.label ?? ''), role: host?.role ?? '', hosts: count },
      ...{ bytes, score, flagged: host?.flagged ?? false, subnet: subnet ?? '', community: community ?? -1 },
      ...{ attacks: host?.attacks.join() ?? '', suffers: host?.suffers.join() ?? '' },
    });
  }
  for (const { id, source, target, kind, type, label, flows, bytes } of edges) {
    const { hidden, colour, size } = styled.edges.get(id)!;
    if (!hidden)
      graph.addEdge(source, target, {
        label,
        relation: kind,
        attack: type ?? '',
        flows,
        bytes,
        color: colour,
        thickness: size,
      });
  }
  return write(graph, { version: '1.3' });
}
