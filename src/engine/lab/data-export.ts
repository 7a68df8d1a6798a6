// A data set as five tables, for other tools. `capture`, `host` and `node` join them.
import { stringify } from 'csv-stringify/sync';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { SPLITS } from '../../shared/lab.ts';
import { EDGE_FEATURES, HOST_FEATURES, type GrowingFeature } from '../graph/features/catalogue.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { hostId } from '../graph/hosts.ts';
import { hasPorts } from '../graph/services.ts';
import { judge } from '../model/judge.ts';
import type { Model } from '../model/model.ts';
import { CSV_OPTIONS } from '../reports/formats/csv.ts';
import { FLOW_STATES, HOST_KINDS } from '../results/tables.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { CLIENT, SERVER } from '../traffic/traffic.ts';
import type { Sample } from './sample.ts';
import type { Fold } from './splits.ts';

type Cell = string | number | boolean;
type Columns = Record<string, (row: number) => Cell>;
type Source = (sample: Sample) => { rows: Iterable<number>; columns: Columns };
export type Table = Map<string, Cell[]>;

const nodes: Source = ({ graph, views }) => ({
  rows: views.host.keys(),
  columns: {
    node: (node) => node,
    host: (node) => hostId(graph, views.host[node]),
    kind: (node) => HOST_KINDS[graph.hosts.kind[views.host[node]]],
    view: (node) => (views.wholeNode[views.host[node]] === node ? 'whole' : 'window'),
    start: (node) => views.start[node],
    end: (node) => views.end[node],
    judged: (node) => views.judged[node] === 1,
  },
});

/** In their own units. */
const matrixColumns = (matrix: Float32Array, names: GrowingFeature[], pruned?: Set<number>): Columns =>
  Object.fromEntries(
    names
      .map(({ name, grain }, at) => [
        name,
        (row: number) => Number((Math.expm1(matrix[row * names.length + at]) * grain).toPrecision(6)),
      ])
      .filter((_, at) => !pruned?.has(at)),
  );

const edges: Source = ({ graph, views: { batch, peer } }) => ({
  rows: peer.keys(),
  columns: {
    source: (edge) => batch.source[edge],
    target: (edge) => batch.target[edge],
    peer: (edge) => (peer[edge] < 0 ? '' : hostId(graph, peer[edge])),
    ...matrixColumns(batch.edgeFeatures, EDGE_FEATURES),
  },
});

const features =
  (pruned: Set<number>): Source =>
  ({ views: { batch, host } }) => ({
    rows: host.keys(),
    columns: { node: (node) => node, ...matrixColumns(batch.features, HOST_FEATURES, pruned) },
  });

const scores =
  (model: Model): Source =>
  ({ graph, label, attackers, bystanders }) => {
    const { hostScores, peakNode } = judge(model, FEATURE_SETS[model.featureSet].extract(graph));
    const labels = new Map<number, string>(bystanders.map((host) => [host, 'normal']));
    attackers.forEach((hosts, at) => hosts.forEach((host) => labels.set(host, label.attacks[at].type)));
    return {
      rows: hostScores.keys(),
      columns: {
        host: (host) => hostId(graph, host),
        label: (host) => labels.get(host) ?? '',
        judged: (host) => peakNode[host] >= 0,
        score: (host) => Number(hostScores[host].toPrecision(6)),
        flagged: (host) => hostScores[host] > model.threshold,
      },
    };
  };

const flows: Source = ({ graph }) => {
  const { traffic, flowClient, flowServer } = graph;
  const { address, port, protocol, start, end, packets, bytes } = traffic.flows;
  const sides = Object.entries({ client: CLIENT, server: SERVER }).map(([name, side]): Columns => ({
    [name]: (flow) => hostId(graph, (side === CLIENT ? flowClient : flowServer)[flow]),
    [`${name}Address`]: (flow) => addressText(traffic.addresses.keys, address[2 * flow + side]),
    [`${name}Port`]: (flow) => (hasPorts(traffic, flow) ? port[2 * flow + side] : 0),
    [`${name}Packets`]: (flow) => packets[2 * flow + side],
    [`${name}Bytes`]: (flow) => bytes[2 * flow + side],
  }));
  return {
    rows: flowClient.keys().filter((flow) => flowClient[flow] >= 0),
    columns: {
      start: (flow) => start[flow],
      end: (flow) => end[flow],
      protocol: (flow) => protocol[flow],
      state: (flow) => FLOW_STATES[graph.flowState[flow]],
      ...sides[0],
      ...sides[1],
    },
  };
};

export const DATA_TABLES = ['nodes', 'edges', 'features', 'scores', 'flows'] as const;

/** The backend must have been started. */
export function dataTable(name: (typeof DATA_TABLES)[number], fold: Fold, model: Model): Table {
  const source = { nodes, edges, features: features(fold.pruned), scores: scores(model), flows }[name];
  const table: Table = new Map();
  for (const part of SPLITS) {
    for (const sample of fold[part]) {
      const { rows, columns } = source(sample);
      const all = [...rows];
      for (const [column, cellOf] of Object.entries<Columns[string]>({
        capture: () => sample.label.name,
        split: () => part,
        ...columns,
      })) {
        if (!table.has(column)) table.set(column, []);
        const cells = table.get(column)!;
        for (const row of all) cells.push(cellOf(row));
      }
    }
  }
  return table;
}

const CSV_ROWS_AT_ONCE = 10_000;
/** Fixed by name, so that a column has the same type in every export. */
const WHOLE_NUMBERS = /^(node|source|target|protocol|(client|server)Port)$/;

function* csv(table: Table): Iterable<Uint8Array> {
  const columns = [...table.values()];
  const options = { ...CSV_OPTIONS, cast: { ...CSV_OPTIONS.cast, boolean: String } };
  yield Buffer.from(stringify([[...table.keys()]], options));
  for (let first = 0; first < columns[0].length; first += CSV_ROWS_AT_ONCE) {
    const rows = columns[0]
      .slice(first, first + CSV_ROWS_AT_ONCE)
      .map((_, at) => columns.map((cells) => cells[first + at]));
    yield Buffer.from(stringify(rows, options));
  }
}

function parquet(table: Table): Iterable<Uint8Array> {
  const columnData = [...table].map(([name, data]) => {
    const numberType = WHOLE_NUMBERS.test(name) ? 'INT32' : 'DOUBLE';
    const type = typeof data[0] === 'number' ? numberType : typeof data[0] === 'boolean' ? 'BOOLEAN' : 'STRING';
    return { name, data, type, nullable: false } as const;
  });
  return [new Uint8Array(parquetWriteBuffer({ columnData }))];
}

export const DATA_FORMATS = { parquet, csv };
