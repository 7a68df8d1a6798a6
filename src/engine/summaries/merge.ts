import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { sharedBits } from '../decode/address.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { addRow } from '../traffic/table.ts';
import { createTraffic, type Fold, type Sites, type Traffic } from '../traffic/traffic.ts';
import { FactJoiner, Shares } from './fact-joiner.ts';
import { FlowJoiner, type JoinedFlows } from './flow-joiner.ts';
import { areConcurrent, periodOf, type Part } from './part.ts';
import { LEFT_OUT, Register, type Placement, type Rows } from './rows.ts';

/** As many as one capture can come to. */
const FLOW_LIMIT = 8_000_000;
const PATH_COUNTS = ['packets', 'badChecksums', 'malformed'] as const;

export interface Merged extends Part {
  /** Packets that a second sensor saw too. `traffic.frames` has them among the duplicates. */
  repeatedPackets: number;
  sites: Omit<Sites, 'names'>;
}

/** Makes of parts, given in order of time, the traffic that one capture of all their frames would have given. */
export function mergeParts(parts: (Part & Placement)[], { isOneSensor = false } = {}): Merged {
  const traffic = createTraffic();
  const register = new Register(traffic);
  const [flows, facts] = [new FlowJoiner(traffic), new FactJoiner(traffic)];
  const pathIndex = new KeyIndex();
  pathIndex.add(-1, 0, 0, 0);
  const folds = new Map<number, Fold>();
  const nameOfAddress: number[] = [];
  const periods = parts.map(periodOf);

  parts.forEach((part, index) => {
    const isConcurrent =
      !isOneSensor && periods.some((other, at) => at !== index && areConcurrent(periods[index], other));
    const rows = register.rowsOf(part.traffic, part);
    const knownPaths = traffic.paths.count;
    const paths = internPaths(traffic, pathIndex, part.traffic, rows);
    const joined = flows.add(part.traffic, rows, paths, part, isConcurrent ? periods[index] : null);
    countPaths(traffic, part.traffic, paths, joined, knownPaths);
    facts.addOperations(part.traffic, rows, joined);
    facts.addDomains(part, rows, joined);
    facts.addStatements(part.traffic, rows, isConcurrent);
    const names = facts.addNames(part.traffic, rows, (address) => register.homes[rows.address[address]] > 0);
    names.forEach((name, from) => {
      const address = rows.address[part.traffic.addresses.find(part.traffic.namedAddresses.keys, from * 4)];
      if (address > 0) nameOfAddress[address] ??= name;
    });
    addFolds(folds, part.traffic, rows);
    addFrames(traffic, part.traffic);
    if (traffic.flows.count > FLOW_LIMIT) {
      throw new InputError(`These summaries hold more than ${formatCount(FLOW_LIMIT)} flows. Open fewer at a time.`);
    }
  });

  traffic.folds = [...folds.values()];
  const repeatedPackets = Math.min(flows.repeatedPackets, traffic.frames.decoded);
  traffic.frames.decoded -= repeatedPackets;
  traffic.frames.duplicated += repeatedPackets;
  const sites = {
    ofAddress: Uint16Array.from(register.homes),
    ofFlow: flows.notes.sites,
    nameOfAddress: Int32Array.from(register.homes, (_, address) => nameOfAddress[address] ?? -1),
  };
  return { traffic, askedNames: facts.askedNames(), repeatedPackets, sites };
}

function internPaths({ paths: merged }: Traffic, index: KeyIndex, { paths }: Traffic, rows: Rows): Int32Array {
  return new Int32Array(paths.count).map((_, from) => {
    const [source, destination] = [rows.address[paths.source[from]], rows.address[paths.destination[from]]];
    if (from === 0 || source === LEFT_OUT || destination === LEFT_OUT) return 0;
    const [sourceMac, destinationMac] = [rows.mac(paths.sourceMac[from]), rows.mac(paths.destinationMac[from])];
    const row = index.internWords(source, destination, sourceMac, (destinationMac << 4) | paths.arpOperation[from]);
    if (row === merged.count) {
      addRow(merged);
      merged.source[row] = source;
      merged.destination[row] = destination;
      merged.sourceMac[row] = sourceMac;
      merged.destinationMac[row] = destinationMac;
      merged.arpOperation[row] = paths.arpOperation[from];
      merged.ttl[row] = paths.ttl[from];
      merged.firstFrame[row] = rows.frame(paths.firstFrame[from]);
      merged.start[row] = paths.start[from];
    }
    return row;
  });
}

/** A path that is new here lies on another link, and counts in full even if its packets were seen before. */
function countPaths(merged: Traffic, part: Traffic, paths: Int32Array, joined: JoinedFlows, knownPaths: number): void {
  const shares = new Shares(paths.length);
  joined.share.forEach((share, half) => shares.add(part.flows.path[half], part.flows.packets[half], share));
  paths.forEach((row, from) => {
    if (row === 0) return;
    const share = row < knownPaths ? shares.of(from, 1) : 1;
    for (const name of PATH_COUNTS) merged.paths[name][row] += Math.round(part.paths[name][from] * share);
  });
}

function addFolds(folds: Map<number, Fold>, part: Traffic, rows: Rows): void {
  for (const fold of part.folds) {
    const address = rows.address[fold.address];
    if (address === LEFT_OUT) continue;
    const known = folds.get(address) ?? { ...fold, address, peer: Math.max(0, rows.address[fold.peer]) };
    folds.set(address, {
      ...known,
      sharedBits: Math.min(known.sharedBits, fold.sharedBits, sharedBits(known.first, 0, fold.first, 0)),
      distinct: known.distinct.map((rank, register) => Math.max(rank, fold.distinct[register])),
    });
  }
}

function addFrames({ frames: merged }: Traffic, { frames }: Traffic): void {
  merged.decoded += frames.decoded;
  merged.duplicated += frames.duplicated;
  for (const fault of frames.faults) {
    const known = merged.faults.find(({ outcome, reason }) => outcome === fault.outcome && reason === fault.reason);
    if (known) known.frames += fault.frames;
    else merged.faults.push({ ...fault });
  }
}
