// A result that comes from elsewhere is checked in full before it is adopted. Later reads trust it.
import { z } from 'zod';
import { analysisSchema } from '../../shared/analysis.ts';
import { FLOW_STATES, HOST_KINDS, type AnalysisResult, type AnalysisTables } from '../results/tables.ts';

type Column = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;
/** A column's type and, if it holds indexes, the length of what they point into and their least value. */
type Rule = [type: new () => Column, limit?: number, least?: number];
type Rules = { [Table in 'hosts' | 'links' | 'flows']: Record<keyof AnalysisTables[Table], Rule> };

const outlineSchema = z.object({
  analysis: analysisSchema,
  tables: z.object({
    addresses: z.object({ words: z.instanceof(Int32Array) }),
    texts: z.array(z.string()),
    hosts: z.object({ kind: z.instanceof(Uint8Array) }),
    links: z.object({ source: z.instanceof(Int32Array) }),
    flows: z.object({ link: z.instanceof(Int32Array) }),
  }),
});

function rulesFor({ analysis, tables }: AnalysisResult): Rules {
  const address: Rule = [Int32Array, Math.floor(tables.addresses.words.length / 4)];
  const text: Rule = [Int32Array, tables.texts.length];
  const host: Rule = [Int32Array, tables.hosts.kind.length];
  const number: Rule = [Float64Array];
  return {
    hosts: {
      kind: [Uint8Array, HOST_KINDS.length],
      address: [Int32Array, address[1], -1],
      detail: [Int32Array, analysis.hosts.length, -1],
      name: text,
      nameFrame: number,
      score: [Float32Array],
      judged: [Uint8Array],
      community: [Int32Array],
      packetsSent: number,
      bytesSent: number,
      packetsReceived: number,
      bytesReceived: number,
      firstSeen: number,
      lastSeen: number,
    },
    links: {
      source: host,
      target: host,
      flows: [Uint32Array],
      packets: number,
      bytes: number,
      start: number,
      end: number,
    },
    flows: {
      link: [Int32Array, tables.links.source.length],
      clientAddress: address,
      serverAddress: address,
      clientPort: [Uint16Array],
      serverPort: [Uint16Array],
      protocol: [Uint16Array],
      protocolName: text,
      state: [Uint8Array, FLOW_STATES.length],
      folded: [Uint8Array],
      start: number,
      end: number,
      firstFrame: [Uint32Array],
      packetsOut: [Uint32Array],
      packetsIn: [Uint32Array],
      bytesOut: number,
      bytesIn: number,
    },
  };
}

function followsRules(table: Record<string, unknown>, rules: Record<string, Rule>): boolean {
  const rows = (table[Object.keys(rules)[0]] as Column).length;
  return Object.entries(rules).every(([name, [type, limit, least = 0]]) => {
    const column = table[name];
    if (!(column instanceof type) || column.length !== rows) return false;
    return limit === undefined || column.every((index) => index >= least && index < limit);
  });
}

export function isSoundResult(value: unknown): value is AnalysisResult {
  // Unlike parsing, this stops at the first problem, so a million bad rows do not become a million messages.
  if (!z.validate(outlineSchema, value)) return false;
  const result = value as AnalysisResult;
  return Object.entries(rulesFor(result)).every(([table, rules]) =>
    followsRules(result.tables[table as keyof Rules], rules),
  );
}
