// Sums what the application decoders said, by the keys that `FactRecorder` and `DomainRecorder` use.
import { NAME_SOURCES } from '../decode/application/facts.ts';
import type { AskedNames } from '../traffic/domain-recorder.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { addRow } from '../traffic/table.ts';
import { Statement, type Traffic } from '../traffic/traffic.ts';
import { flowShare, type JoinedFlows } from './flow-joiner.ts';
import type { Part } from './part.ts';
import { LEFT_OUT, type Rows } from './rows.ts';

const DNS = NAME_SOURCES.indexOf('DNS');
const DOMAIN_COUNTS = ['frames', 'bytes', 'queries', 'rareTypes', 'answers', 'failures'] as const;
const NAME_COUNTS = ['names', 'characters', 'longNames'] as const;

/** What a statement's `value` refers to; for the kinds not listed it is a plain number. */
export const STATEMENT_VALUES: Record<number, 'text' | 'address' | 'mac' | undefined> = {
  [Statement.Name]: 'text',
  [Statement.Description]: 'text',
  [Statement.Goose]: 'text',
  [Statement.GooseDisorder]: 'text',
  [Statement.DhcpOffer]: 'address',
  [Statement.Neighbour]: 'address',
  [Statement.Tunnel]: 'address',
  [Statement.Offered]: 'mac',
};

type Timed = { start: Float64Array; end: Float64Array };

function widen(merged: Timed, row: number, part: Timed, from: number): void {
  merged.start[row] = Math.min(merged.start[row], part.start[from]);
  merged.end[row] = Math.max(merged.end[row], part.end[from]);
}

export class FactJoiner {
  private readonly merged: Traffic;
  private readonly operations = new KeyIndex();
  private readonly domains = new KeyIndex();
  private readonly statements = new KeyIndex();
  private readonly asked = new KeyIndex();
  /** The names whose address went unused, which a summary cuts to their domain. */
  private readonly cutNames = new Set<number>();

  constructor(merged: Traffic) {
    this.merged = merged;
  }

  askedNames(): AskedNames {
    const { keys, count } = this.asked;
    const column = (word: number): Int32Array => new Int32Array(count).map((_, row) => keys[row * 4 + word]);
    return { domain: column(0), digest: column(1) };
  }

  addOperations({ operations }: Traffic, rows: Rows, joined: JoinedFlows): void {
    const merged = this.merged.operations;
    for (let from = 0; from < operations.count; from++) {
      const flow = joined.row[operations.flow[from]];
      const share = flowShare(joined, operations.flow[from]);
      if (flow === LEFT_OUT || share === 0) continue;
      const mac = rows.mac(operations.mac[from]);
      const row = this.operations.internWords(flow, operations.code[from], operations.unit[from], mac);
      if (row === merged.count) {
        addRow(merged);
        merged.flow[row] = flow;
        merged.code[row] = operations.code[from];
        merged.unit[row] = operations.unit[from];
        merged.mac[row] = mac;
        merged.firstFrame[row] = rows.frame(operations.firstFrame[from]);
        merged.start[row] = Infinity;
      }
      merged.requests[row] += Math.ceil(operations.requests[from] * share);
      merged.errors[row] += Math.round(operations.errors[from] * share);
      widen(merged, row, operations, from);
    }
  }

  addDomains({ traffic, askedNames }: Part, rows: Rows, joined: JoinedFlows): void {
    const { domains, flows } = traffic;
    const merged = this.merged.domains;
    const rowOf = new Int32Array(domains.count).map((_, from) => this.domainRow(traffic, from, rows, joined));

    // A name that an earlier part asked for is not new, however often it is asked again.
    const [listed, fresh] = [new Shares(domains.count), new Shares(domains.count)];
    askedNames.domain.forEach((from, at) => {
      if (rowOf[from] !== LEFT_OUT)
        listed.add(from, 1, Number(this.asked.add(rowOf[from], askedNames.digest[at], 0, 0)));
    });
    for (let flow = 0; flow < flows.count; flow++) {
      const [from, row] = [flows.domain[flow] - 1, joined.row[flow]];
      if (from < 0 || row === LEFT_OUT) continue;
      fresh.add(from, flows.packets[2 * flow] + flows.packets[2 * flow + 1], flowShare(joined, flow));
      if (rowOf[from] !== LEFT_OUT) this.merged.flows.domain[row] = rowOf[from] + 1;
      this.merged.flows.novelties[row] += Math.round(flows.novelties[flow] * listed.of(from, 1));
    }
    rowOf.forEach((row, from) => {
      if (row === LEFT_OUT) return;
      const share = fresh.of(from, flowShare(joined, domains.firstFlow[from]));
      for (const name of DOMAIN_COUNTS) merged[name][row] += Math.round(domains[name][from] * share);
      for (const name of NAME_COUNTS) merged[name][row] += Math.round(domains[name][from] * listed.of(from, share));
      widen(merged, row, domains, from);
    });
  }

  addStatements({ statements }: Traffic, rows: Rows, isConcurrent: boolean): void {
    const merged = this.merged.statements;
    for (let from = 0; from < statements.count; from++) {
      const kind = statements.kind[from];
      const address = rows.address[statements.address[from]];
      const reference = STATEMENT_VALUES[kind];
      let value = statements.value[from];
      if (address === LEFT_OUT || (reference === 'address' && rows.address[value] === LEFT_OUT)) continue;
      if (reference) value = reference === 'address' ? rows.address[value] : rows[reference](value);
      const mac = rows.mac(statements.mac[from]);
      const row = this.statements.internWords(kind, mac, address, value);
      if (row === merged.count) {
        addRow(merged);
        merged.kind[row] = kind;
        merged.mac[row] = mac;
        merged.address[row] = address;
        merged.value[row] = value;
        merged.detail[row] = kind === Statement.Tunnel ? rows.text(statements.detail[from]) : statements.detail[from];
        merged.firstFrame[row] = rows.frame(statements.firstFrame[from]);
        merged.start[row] = Infinity;
      }
      const isRepeat = isConcurrent && statements.start[from] <= merged.end[row] + 1;
      merged.packets[row] = isRepeat
        ? Math.max(merged.packets[row], statements.packets[from])
        : merged.packets[row] + statements.packets[from];
      widen(merged, row, statements, from);
    }
  }

  /** Gives the merged row of each name. With `isOwn`, a name is kept apart from what other sites call that address. */
  addNames(part: Traffic, rows: Rows, isOwn: (address: number) => boolean): Int32Array {
    const { names, namedAddresses, texts } = this.merged;
    const { keys } = part.namedAddresses;
    return new Int32Array(part.names.count).map((_, from) => {
      const address = part.addresses.find(keys, from * 4);
      if (address > 0 && rows.address[address] === LEFT_OUT) return LEFT_OUT;
      const isTwin = address > 0 && isOwn(address);
      const row = isTwin ? namedAddresses.addTwin(keys, from * 4) : namedAddresses.intern(keys, from * 4);
      const completes =
        this.cutNames.has(row) && part.texts[part.names.text[from]].endsWith(`.${texts[names.text[row]]}`);
      if (row === names.count) addRow(names);
      else if (names.source[row] !== DNS || (part.names.source[from] === DNS && !completes)) return row;
      if (address > 0) this.cutNames.delete(row);
      else this.cutNames.add(row);
      names.text[row] = rows.text(part.names.text[from]);
      names.source[row] = part.names.source[from];
      names.frame[row] = rows.frame(part.names.frame[from]);
      return row;
    });
  }

  private domainRow({ domains }: Traffic, from: number, rows: Rows, joined: JoinedFlows): number {
    const firstFlow = joined.row[domains.firstFlow[from]];
    const [client, server] = [rows.address[domains.client[from]], rows.address[domains.server[from]]];
    if (firstFlow === LEFT_OUT || client === LEFT_OUT || server === LEFT_OUT) return LEFT_OUT;
    const merged = this.merged.domains;
    const domain = rows.text(domains.domain[from]);
    const row = this.domains.internWords(client, server, domain, 0);
    if (row === merged.count) {
      addRow(merged);
      merged.client[row] = client;
      merged.server[row] = server;
      merged.domain[row] = domain;
      merged.firstFlow[row] = firstFlow;
      merged.start[row] = Infinity;
    }
    return row;
  }
}

/** A weighted mean for each row. */
export class Shares {
  private readonly sums: Float64Array;

  constructor(rows: number) {
    this.sums = new Float64Array(rows * 2);
  }

  add(row: number, weight: number, share: number): void {
    this.sums[2 * row] += weight;
    this.sums[2 * row + 1] += weight * share;
  }

  of(row: number, otherwise: number): number {
    return this.sums[2 * row] > 0 ? this.sums[2 * row + 1] / this.sums[2 * row] : otherwise;
  }
}
