// The part of the host graph that is drawn.
import { z } from 'zod';
import type { AttackType } from './attack-types.ts';
import { criteriaSchema, type HostRow } from './queries.ts';

export const GROUPINGS = ['auto', 'subnet', 'community', 'site'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const graphRequestSchema = z.object({
  criteria: criteriaSchema,
  grouping: z.enum(GROUPINGS),
  /** Ids of the groups that the user opened. */
  opened: z.array(z.string()),
  /** Hosts whose neighbours are drawn, whatever the filter and the grouping. */
  expanded: z.array(z.string()),
  /** Draw nothing but the expanded hosts and their neighbours. */
  isolate: z.boolean(),
  /** Hosts that are drawn outside any group. */
  revealed: z.array(z.string()),
});
export type GraphRequest = z.infer<typeof graphRequestSchema>;

export interface Span {
  start: number;
  end: number;
}

export interface GraphNode {
  id: string;
  label: string;
  /** Null for a group. */
  host: HostRow | null;
  /** How many hosts it stands for. */
  count: number;
  bytes: number;
  /** For a group: the highest score, and the subnet and community if all members share them. */
  score: number;
  subnet: string | null;
  community: number | null;
  /** The innermost opened group that it came out of. */
  parent: string | null;
}

export interface GraphEdge {
  id: string;
  source: string;
  target: string;
  /** "forgery" leads from a device to the crowd of addresses that it forged. */
  kind: 'traffic' | 'attack' | 'forgery';
  /** For an attack: its findings, most severe first, and the type of the first. */
  findings: string[];
  type: AttackType | null;
  label: string;
  flows: number;
  bytes: number;
  /** When it was active. */
  spans: Span[];
}

export interface GraphView {
  nodes: GraphNode[];
  /** Attacks first, from the most severe. */
  edges: GraphEdge[];
  /** Hosts that match, whether drawn alone or within a group. */
  hosts: number;
  /** The lightest links, left out to keep the picture readable. */
  omittedEdges: number;
  /** An opened group or an expanded host did not fit in the picture. */
  full: boolean;
}
