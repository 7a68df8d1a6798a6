import { rowsOf } from '../graph/groups.ts';
import type { Scene } from './detector.ts';
import { distinct, groupBy } from './flows.ts';

/** Nobody can register one of these. */
export const PRIVATE_DOMAIN = /\.(arpa|local|lan|home|internal)$/;

/** A name's last label, its last two and its last three: its registered domain is among them. */
export function domainsOver(name: string): string[] {
  const labels = name.split('.');
  return [1, 2, 3].filter((count) => count <= labels.length).map((count) => labels.slice(-count).join('.'));
}

/** What one host asked about one domain, of any server. */
export interface Lookups {
  client: number;
  servers: number[];
  domain: string;
  /** Rows of `traffic.domains`. */
  rows: number[];
  flows: number[];
}

/** Leaves out a resolver that passes on what its own clients asked. */
export function* lookupsWhere({ graph }: Scene, test: (row: number) => boolean): Iterable<Lookups> {
  const { domains, texts, flows } = graph.traffic;
  const clientOf = (row: number): number => graph.flowClient[domains.firstFlow[row]];
  const serverOf = (row: number): number => graph.flowServer[domains.firstFlow[row]];
  const chosen: number[] = [];
  for (let row = 0; row < domains.count; row++)
    if (test(row) && domains.domain[row] !== 0 && clientOf(row) >= 0) chosen.push(row);
  for (const [domain, ofDomain] of groupBy(chosen, (row) => domains.domain[row])) {
    const resolvers = new Set(ofDomain.filter((row) => serverOf(row) !== clientOf(row)).map(serverOf));
    for (const [client, rows] of groupBy(ofDomain, clientOf)) {
      if (resolvers.has(client)) continue;
      const wanted = new Set(rows);
      let flowRows: number[] | undefined;
      yield {
        client,
        servers: distinct(rows, serverOf),
        domain: texts[domain],
        rows,
        // Most candidates are dismissed on their sums alone.
        get flows(): number[] {
          const isAbout = (flow: number): boolean => wanted.has(flows.domain[flow] - 1);
          return (flowRows ??= [
            ...new Set([
              ...rows.map((row) => domains.firstFlow[row]),
              ...rowsOf(graph.flowsOfClient, client).filter(isAbout),
            ]),
          ]);
        },
      };
    }
  }
}
