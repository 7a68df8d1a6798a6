// What the tables and the inspector ask of an analysis, and what they get.
import { z } from 'zod';
import type { Host, Service } from './analysis.ts';
import type { AttackType } from './attack-types.ts';

export const criteriaSchema = z.object({
  /** In the filter language of docs/exploring.md. */
  filter: z.string(),
  /** The zone of times in the filter that name none. */
  timeZone: z.string(),
  /** The model's threshold at the present sensitivity. */
  threshold: z.number(),
  /** Findings that the safelist hides, which make nobody an attacker or a victim. */
  hiddenFindings: z.array(z.string()),
  /** Only the traffic of this host. */
  host: z.string().optional(),
  /** Only the traffic of any of these findings. */
  findings: z.array(z.string()).optional(),
  /** A name from `Analysis.protocols`. */
  protocol: z.string().optional(),
  minScore: z.number().optional(),
  window: z.object({ start: z.number(), end: z.number() }).optional(),
});
export type Criteria = z.infer<typeof criteriaSchema>;

/** The table to whose rows criteria apply. */
export const SUBJECTS = ['hosts', 'flows', 'packets'] as const;
export type Subject = (typeof SUBJECTS)[number];

export const HOST_SORTS = ['score', 'name', 'address', 'kind', 'peers', 'sent', 'received', 'firstSeen'] as const;
export type HostSort = (typeof HOST_SORTS)[number];

export const FLOW_SORTS = [
  'start',
  'duration',
  'client',
  'server',
  'port',
  'protocol',
  'state',
  'packets',
  'bytes',
] as const;
export type FlowSort = (typeof FLOW_SORTS)[number];

export const pageRequestSchema = z.object({
  criteria: criteriaSchema,
  offset: z.int().min(0),
  limit: z.int().min(1).max(1000),
});
export const hostPageRequestSchema = pageRequestSchema.extend({ sort: z.enum(HOST_SORTS), descending: z.boolean() });
export const flowPageRequestSchema = pageRequestSchema.extend({ sort: z.enum(FLOW_SORTS), descending: z.boolean() });
export type PageRequest = z.infer<typeof pageRequestSchema>;

/** What is wrong with the characters `[start, end)` of a filter. */
export interface FilterProblem {
  message: string;
  start: number;
  end: number;
}

/** The answer to a request whose filter may be wrong. */
export type Filtered<Value> = { value: Value } | { problem: FilterProblem };

export interface Page<Row> {
  rows: Row[];
  /** How many rows match. */
  total: number;
}

/** Enough of a host to name it and to select it. */
export interface HostRef {
  id: string;
  kind: Host['kind'];
  label: string;
  name: string | null;
  role: string | null;
}

export interface HostRow extends HostRef {
  mac: string | null;
  vendor: string | null;
  subnet: string | null;
  sites: string[];
  community: number;
  score: number;
  judged: boolean;
  flagged: boolean;
  /** A crowd whose addresses are made up. */
  forged: boolean;
  /** The types of the findings in which it is a source, most severe first. */
  attacks: AttackType[];
  suffers: AttackType[];
  peers: number;
  bytesSent: number;
  bytesReceived: number;
  firstSeen: number;
  lastSeen: number;
}

export interface FlowEnd {
  host: HostRef;
  address: string;
  port: number | null;
}

export interface FlowRow {
  /** Counted from 1. The filter `flow N` selects it. */
  number: number;
  client: FlowEnd;
  server: FlowEnd;
  transport: string;
  protocol: string;
  /** Null where no answer is expected. */
  state: string | null;
  /** The row stands for many flows. */
  folded: boolean;
  start: number;
  end: number;
  packets: number;
  bytesOut: number;
  bytesIn: number;
  /** The type of the most severe finding that it belongs to. */
  attack: AttackType | null;
}

export interface Peer {
  host: HostRef;
  /** From the inspected host's side: it started the conversations, the peer did, or both. */
  direction: 'out' | 'in' | 'both';
  flows: number;
  bytes: number;
}

export interface ServiceUse extends Service {
  flows: number;
  bytes: number;
}

export interface Location {
  country: string | null;
  city: string | null;
  asn: number | null;
  organisation: string | null;
}

export interface HostProfile {
  host: Host;
  peers: Page<Peer>;
  /** Services that answered on this host. */
  offered: Page<ServiceUse>;
  /** Services that it asked of others. */
  used: Page<ServiceUse>;
  /** The largest flows. */
  flows: Page<FlowRow>;
  /** The hosts that its explanation and its members name. */
  mentioned: HostRef[];
}
