// CPU time of each query's first run, on the sample enlarged to a million flows among 100,000 hosts.
import { flowPage } from '../src/engine/queries/flow-table.ts';
import { visibleGraph } from '../src/engine/queries/graph/visible-graph.ts';
import { hostProfile } from '../src/engine/queries/host-profile.ts';
import { hostPage } from '../src/engine/queries/host-table.ts';
import { analyzeSample, criteriaOf, enlarge, graphRequest } from '../src/engine/queries/testing.ts';
import { GROUPINGS } from '../src/shared/graph-view.ts';
import { FLOW_SORTS, HOST_SORTS } from '../src/shared/queries.ts';

const FILTERS = [
  '10.20.0.0/28',
  'port 443',
  'name camera',
  'type scan',
  '(tls or http) and not port 80 and bytes > 1M and after +90s',
];

const result = enlarge(await analyzeSample(), 100_000, 1_000_000);
const page = { criteria: criteriaOf(result), descending: false, offset: 0, limit: 100 };

function measure(name: string, query: () => unknown): void {
  const before = process.threadCpuUsage();
  query();
  const { user, system } = process.threadCpuUsage(before);
  console.log(`${((user + system) / 1000).toFixed(0).padStart(5)} ms  ${name}`);
}

for (const sort of FLOW_SORTS) measure(`flows by ${sort}`, () => flowPage(result, { ...page, sort }));
measure('flows, another page', () => flowPage(result, { ...page, sort: 'bytes', offset: 500_000 }));
for (const sort of HOST_SORTS) measure(`hosts by ${sort}`, () => hostPage(result, { ...page, sort }));
for (const filter of FILTERS) {
  const criteria = criteriaOf(result, filter);
  measure(`flows: ${filter}`, () => flowPage(result, { ...page, criteria, sort: 'start' }));
  measure(`hosts: ${filter}`, () => hostPage(result, { ...page, criteria, sort: 'score' }));
}
measure("a host's profile", () => hostProfile(result, '10.20.0.15', page.criteria));
for (const grouping of GROUPINGS)
  measure(`graph, grouped: ${grouping}`, () => visibleGraph(result, graphRequest(result, { grouping })));
