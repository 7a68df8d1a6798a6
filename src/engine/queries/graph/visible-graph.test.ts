import { beforeAll, expect, test } from 'vitest';
import { GROUPINGS } from '../../../shared/graph-view.ts';
import { analyzeSample, criteriaOf, enlarge, graphRequest } from '../testing.ts';
import { MAX_NODES } from './choose.ts';
import { visibleGraph } from './visible-graph.ts';

const [CAMERA, FILE_SERVER, PLC] = ['10.20.0.15', '10.20.0.12', '10.20.0.20'];
let sample, large;
const graph = (rest, result = sample) => visibleGraph(result, graphRequest(result, rest));
const ids = ({ nodes }) => nodes.map(({ id }) => id);
const groups = ({ nodes }) => nodes.filter(({ host }) => !host);

beforeAll(async () => {
  sample = await analyzeSample();
  large = enlarge(sample, 100_000, 100_000);
}, 60_000);

test.each(GROUPINGS)(
  'by %s, 100,000 hosts fold small, each counted once, and none that matters is hidden',
  (grouping) => {
    const view = graph({ grouping }, large);
    const { hosts, findings } = sample.analysis;
    const notable = [
      ...hosts.filter(({ flagged }) => flagged).map(({ id }) => id),
      ...findings.flatMap(({ sources, targets }) => [...sources, ...targets]),
    ];
    expect(view.nodes.length).toBeLessThan(200);
    expect(view.hosts).toBe(large.tables.hosts.kind.length);
    expect(ids(view)).toEqual(expect.arrayContaining(notable));
    expect(ids(view)).toEqual(expect.arrayContaining(view.edges.flatMap(({ source, target }) => [source, target])));
  },
);

test('opening groups stops at the limit, says so, and loses no host', () => {
  const first = groups(graph({}, large)).map(({ id }) => id);
  const view = graph({ opened: first }, large);
  expect(view.nodes.length).toBe(MAX_NODES);
  expect(view.full).toBe(true);
  expect(view.hosts).toBe(large.tables.hosts.kind.length);
  expect(new Set(ids(view)).size).toBe(view.nodes.length);
});

test('opening the largest group again and again ends at single hosts', () => {
  const opened = [];
  let inner = groups(graph({ grouping: 'subnet' }, large));
  while (inner.length) {
    opened.push(inner.toSorted((first, second) => second.count - first.count)[0].id);
    inner = groups(graph({ grouping: 'subnet', opened }, large)).filter(({ parent }) => parent === opened.at(-1));
    expect(opened.length).toBeLessThan(10);
  }
  expect(opened.length).toBeGreaterThan(1);
});

test('a forged flood is drawn from its real sender, which has no flow for it', () => {
  const flood = sample.analysis.findings.find(({ kind }) => kind === 'syn-flood');
  const crowd = flood.sources.find((id) => id !== CAMERA);
  const view = graph({ criteria: criteriaOf(sample, '', { findings: [flood.id] }) });
  expect(ids(view).sort()).toEqual([FILE_SERVER, CAMERA, crowd].sort());
  expect(view.edges.map(({ source, target, kind, flows }) => [source, target, kind, flows > 0]).sort()).toEqual(
    [
      [CAMERA, FILE_SERVER, 'attack', false],
      [CAMERA, crowd, 'forgery', false],
      [crowd, FILE_SERVER, 'attack', true],
    ].sort(),
  );
  expect(
    graph({ criteria: criteriaOf(sample, '', { hiddenFindings: [flood.id] }) }).edges.map(({ type }) => type),
  ).not.toContain('dos');
});

test('a protocol keeps its traffic and the attacks made with it', () => {
  const view = graph({ criteria: criteriaOf(sample, '', { protocol: 'Modbus' }) });
  expect(ids(view)).toContain(PLC);
  expect(ids(view)).not.toContain(FILE_SERVER);
  expect(view.edges.flatMap(({ type }) => type ?? [])).toEqual(['protocol-abuse']);
});

test('a score keeps the hosts that reach it', () => {
  const { nodes } = graph({ criteria: criteriaOf(sample, '', { minScore: sample.analysis.model.threshold }) });
  expect(nodes.length).toBeGreaterThan(0);
  expect(nodes.every(({ host }) => host.flagged)).toBe(true);
});

test('a host expands hop by hop', () => {
  const near = graph({ isolate: true, expanded: [PLC] });
  expect(ids(near)).toContain(CAMERA);
  expect(ids(near)).not.toContain(FILE_SERVER);
  expect(ids(graph({ isolate: true, expanded: [PLC, CAMERA] }))).toEqual(
    expect.arrayContaining([...ids(near), FILE_SERVER]),
  );
});

test('an attack is active in its episodes, and other edges within the capture', () => {
  const { edges } = graph();
  const { start, step, packets } = sample.analysis.timeline;
  const flood = sample.analysis.findings.find(({ kind }) => kind === 'syn-flood');
  expect(edges.find(({ kind }) => kind === 'forgery').spans).toEqual(
    flood.episodes.map(({ start, end }) => ({ start, end })),
  );
  for (const { spans } of edges.filter(({ kind }) => kind === 'traffic')) {
    expect(spans[0].start).toBeGreaterThanOrEqual(start);
    expect(spans.at(-1).end).toBeLessThanOrEqual(start + step * packets.length + 1e-3);
  }
});

test('devices group by their site', () => {
  const hosts = sample.analysis.hosts.map((host, index) => ({
    ...host,
    flagged: false,
    sites: [index % 2 ? 'north' : 'south'],
  }));
  const sited = { ...sample, analysis: { ...sample.analysis, hosts, findings: [] } };
  expect(groups(graph({ grouping: 'site' }, sited)).map(({ id }) => id)).toEqual(
    expect.arrayContaining(['group/north', 'group/south', 'group/Outside']),
  );
});
