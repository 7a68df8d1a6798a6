// Traffic as bare columns, and back. What comes back is from elsewhere, so every reference and number is checked.
import { MAX_SECONDS } from '../capture/limits.ts';
import { APPLICATION_NAMES } from '../decode/application/applications.ts';
import { NAME_SOURCES } from '../decode/application/facts.ts';
import { createDistinctCounter } from '../traffic/distinct-counter.ts';
import type { KeyIndex } from '../traffic/key-index.ts';
import { StandIn, standInKind } from '../traffic/stand-ins.ts';
import { INITIAL_ROWS, type Column, type Table } from '../traffic/table.ts';
import { createTraffic, LINK, Statement, type Traffic } from '../traffic/traffic.ts';
import { STATEMENT_VALUES } from './fact-joiner.ts';
import type { Part } from './part.ts';

const TABLES = ['flows', 'slices', 'paths', 'operations', 'domains', 'statements', 'names'] as const;
const INDEXES = ['addresses', 'macs', 'namedAddresses'] as const;
const REGISTERS = createDistinctCounter().length;
/** The address, the peer, the shared bits, and four words of the first address. */
const FOLD_WORDS = 7;
const LONGEST_SLICE = 60;

/** Says what is wrong with the columns. */
export class UnsoundColumns extends Error {}

function check(condition: boolean, what: string): asserts condition {
  if (!condition) throw new UnsoundColumns(what);
}

const columnsIn = (table: object): [string, Column][] =>
  Object.entries(table).filter(([, column]) => typeof column !== 'number');

export function toColumns({ traffic, askedNames }: Part): object {
  const trimmed = (table: Table<object>): object =>
    Object.fromEntries(
      columnsIn(table).map(([name, column]) => [
        name,
        column.subarray(0, (table.count * column.length) / table.capacity),
      ]),
    );
  return {
    ...Object.fromEntries(TABLES.map((name) => [name, trimmed(traffic[name])])),
    ...Object.fromEntries(INDEXES.map((name) => [name, traffic[name].keys.subarray(0, traffic[name].count * 4)])),
    texts: traffic.texts,
    askedNames,
    folds: Int32Array.from(
      traffic.folds.flatMap(({ address, peer, sharedBits, first }) => [address, peer, sharedBits, ...first]),
    ),
    foldCounters: new Uint8Array(Buffer.concat(traffic.folds.map(({ distinct }) => distinct))),
  };
}

/** Addresses, cards and texts take far more memory in use than in the file. This counts them before that is spent. */
export function keyCountOf(value: unknown): number {
  const lengthOf = (name: string): number => {
    const list: unknown = Object(value)[name];
    return list instanceof Int32Array ? list.length / 4 : Array.isArray(list) ? list.length : 0;
  };
  return [...INDEXES, 'texts'].reduce((sum, name) => sum + lengthOf(name), 0);
}

export function fromColumns(value: unknown): Part {
  const stored = Object(value);
  const traffic = createTraffic();
  for (const name of TABLES) adoptTable(traffic[name], Object(stored[name]), name);
  for (const name of INDEXES) adoptKeys(traffic[name], stored[name], name);
  check(Array.isArray(stored.texts) && stored.texts[0] === '', 'texts');
  check(
    stored.texts.every((text: unknown) => typeof text === 'string'),
    'texts',
  );
  traffic.texts = stored.texts;
  adoptFolds(traffic, stored.folds, stored.foldCounters);
  checkReferences(traffic);
  checkTimes(traffic);

  const { domain, digest } = Object(stored.askedNames);
  check(domain instanceof Int32Array && digest instanceof Int32Array && domain.length === digest.length, 'asked names');
  within(domain, 0, traffic.domains.count - 1, 'asked names');
  return { traffic, askedNames: { domain, digest } };
}

function adoptTable(table: Table<object>, stored: Record<string, Column>, tableName: string): void {
  const columns = columnsIn(table);
  const rows = (stored[columns[0][0]]?.length * INITIAL_ROWS) / columns[0][1].length;
  check(Number.isInteger(rows), tableName);
  for (const [name, template] of columns) {
    const column = stored[name];
    const what = `${tableName}.${name}`;
    check(
      column?.constructor === template.constructor && column.length * INITIAL_ROWS === rows * template.length,
      what,
    );
    if (column instanceof Float64Array || column instanceof Float32Array)
      within(column, 0, Number.MAX_SAFE_INTEGER, what);
    if (rows > 0) Object.assign(table, { [name]: column });
  }
  Object.assign(table, { count: rows, capacity: rows || INITIAL_ROWS });
}

function adoptKeys(index: KeyIndex, keys: unknown, name: string): void {
  check(keys instanceof Int32Array && keys.length % 4 === 0, name);
  for (let row = 0; row * 4 < keys.length; row++) check(index.intern(keys, row * 4) === row, name);
}

function adoptFolds(traffic: Traffic, words: unknown, counters: unknown): void {
  check(words instanceof Int32Array && counters instanceof Uint8Array, 'folds');
  check(words.length * REGISTERS === counters.length * FOLD_WORDS && words.length % FOLD_WORDS === 0, 'folds');
  const { addresses } = traffic;
  const standIns = new Set<number>();
  for (let row = 0; row < addresses.count; row++)
    if (standInKind(addresses.keys, row * 4) === StandIn.Fold) standIns.add(row);
  for (let fold = 0; fold * FOLD_WORDS < words.length; fold++) {
    const [address, peer, sharedBits, ...first] = words.subarray(fold * FOLD_WORDS, (fold + 1) * FOLD_WORDS);
    check(
      standIns.delete(address) && peer >= 0 && peer < addresses.count && sharedBits >= 0 && sharedBits <= 128,
      'folds',
    );
    const distinct = counters.subarray(fold * REGISTERS, (fold + 1) * REGISTERS);
    within(distinct, 0, 32, 'folds');
    traffic.folds.push({ address, peer, sharedBits, first: Int32Array.from(first), distinct });
  }
  check(standIns.size === 0, 'folds');
}

function within(column: Column, least: number, most: number, what: string): void {
  for (let at = 0; at < column.length; at++) if (!(column[at] >= least && column[at] <= most)) check(false, what);
}

function checkReferences(traffic: Traffic): void {
  const { flows, paths, domains, statements, names, macs } = traffic;
  const last = { address: traffic.addresses.count - 1, mac: macs.count - 1, text: traffic.texts.length - 1 };
  const [flow, source] = [flows.count - 1, NAME_SOURCES.length - 1];
  const greatest: { [Name in (typeof TABLES)[number]]: Partial<Record<keyof Traffic[Name], number>> } = {
    flows: {
      address: last.address,
      path: paths.count - 1,
      protocol: LINK,
      application: APPLICATION_NAMES.length - 1,
      domain: domains.count,
    },
    slices: { flow, span: LONGEST_SLICE },
    paths: {
      source: last.address,
      destination: last.address,
      sourceMac: last.mac,
      destinationMac: last.mac,
      arpOperation: 15,
    },
    operations: { flow, mac: last.mac },
    domains: { client: last.address, server: last.address, domain: last.text, firstFlow: flow },
    statements: { kind: Statement.Offered, mac: last.mac, address: last.address },
    names: { text: last.text, source },
  };
  for (const table of TABLES) {
    for (const [name, column] of traffic[table].count > 0 ? columnsIn(traffic[table]) : []) {
      const most = (greatest[table] as Record<string, number | undefined>)[name];
      if (most !== undefined) within(column, name === 'span' ? 1 : 0, most, `${table}.${name}`);
    }
  }
  check(paths.count > 0 && names.count === traffic.namedAddresses.count, 'paths and names');
  for (let row = 0; row < macs.count; row++) {
    check(macs.keys[row * 4] >>> 16 === 0 && macs.keys[row * 4 + 2] === 0 && macs.keys[row * 4 + 3] === 0, 'macs');
  }
  for (let row = 0; row < statements.count; row++) {
    const [kind, value, detail] = [statements.kind[row], statements.value[row], statements.detail[row]];
    const reference = STATEMENT_VALUES[kind];
    check(value >= 0 && value <= (reference ? last[reference] : 128), 'statements.value');
    check(detail >= 0 && detail <= (kind === Statement.Tunnel ? last.text : source), 'statements.detail');
  }
}

function checkTimes({ flows, slices, paths, operations, domains, statements }: Traffic): void {
  for (const { start, end } of [flows, operations, domains, statements]) {
    within(start, 0, MAX_SECONDS, 'times');
    within(end, 0, MAX_SECONDS, 'times');
  }
  within(paths.start, 0, MAX_SECONDS, 'times');
  for (let flow = 0; flow < flows.count; flow++) check(flows.start[flow] <= flows.end[flow], 'times');
  for (let slice = 0; slice < slices.count; slice++) {
    const [flow, second] = [slices.flow[slice], slices.second[slice]];
    check(second <= flows.end[flow] && second >= Math.min(flows.start[flow], 0xffffffff) - 1, 'times');
  }
}
