// What differs between two captures of one network.
import type { Host } from '../../shared/analysis.ts';
import { CHANGES, type Comparison, type Difference, type Differences } from '../../shared/comparison.ts';
import { InputError } from '../../shared/errors.ts';
import { formatList, formatRate, formatService, hostTitle, safeText } from '../../shared/format.ts';
import { hostAt } from '../results/host-at.ts';
import { FLOW_STATES, type AnalysisResult } from '../results/tables.ts';
import { serviceOfFlow } from './host-profile.ts';
import { hasPorts } from './transports.ts';

const MAX_ITEMS_PER_CHANGE = 2000;
/** Traffic has changed when its rate moves by this factor, unless both amounts are below the floor. */
const RATE_FACTOR = 10;
const VOLUME_FLOOR = 100_000;
const LISTED = 5;

/** A device, link or service as one capture shows it. */
interface Entry {
  title: string;
  host: string;
  bytes: number;
  /** What is compared, by its name for the user. */
  facts: Record<string, string[]>;
  /** How to show those values that are keys of devices. */
  titles?: Map<string, string>;
}

interface Side {
  result: AnalysisResult;
  /** For each device, a key that its counterpart in the other capture shares. */
  keys: Map<string, string>;
}

export function compareAnalyses(before: AnalysisResult, after: AnalysisResult): Comparison {
  for (const { analysis } of [before, after]) {
    const { unanalysable } = analysis.health;
    if (unanalysable) throw new InputError(`${analysis.capture.files[0]?.name} cannot be compared. ${unanalysable}`);
  }
  const [earlier, later] = pairDevices(before, after);
  const seconds = [before, after].map(({ analysis: { capture } }) =>
    Math.max(1, (Date.parse(capture.lastTime ?? '') - Date.parse(capture.firstTime ?? '')) / 1000 || 0),
  );
  const compare = (entriesOf: (side: Side) => Map<string, Entry>): Differences =>
    differences(entriesOf(earlier), entriesOf(later), seconds);
  return { devices: compare(deviceEntries), links: compare(linkEntries), services: compare(serviceEntries) };
}

const devicesOf = ({ analysis }: AnalysisResult): Host[] => analysis.hosts.filter(({ kind }) => kind === 'device');

/** By MAC and address together, then by MAC, since leases move, and last by address. */
function pairDevices(before: AnalysisResult, after: AnalysisResult): [Side, Side] {
  const earlier = new Map(devicesOf(before).map(({ id }) => [id, `before ${id}`]));
  const later = new Map(devicesOf(after).map(({ id }) => [id, `after ${id}`]));
  const [unpairedBefore, unpairedAfter] = [new Set(devicesOf(before)), new Set(devicesOf(after))];
  const marks: ((host: Host) => string[])[] = [
    (host) => host.macs.flatMap((mac) => host.addresses.map((address) => `${mac} ${address}`)),
    (host) => host.macs,
    (host) => host.addresses.map((address) => `${host.sites.join()} ${address}`),
  ];
  for (const marksOf of marks) {
    const owners = new Map([...unpairedBefore].flatMap((host) => marksOf(host).map((mark) => [mark, host] as const)));
    for (const host of unpairedAfter) {
      const match = marksOf(host)
        .map((mark) => owners.get(mark))
        .find((owner) => owner && unpairedBefore.has(owner));
      if (!match) continue;
      later.set(host.id, earlier.get(match.id)!);
      unpairedBefore.delete(match);
      unpairedAfter.delete(host);
    }
  }
  return [
    { result: before, keys: earlier },
    { result: after, keys: later },
  ];
}

function deviceEntries({ result, keys }: Side): Map<string, Entry> {
  const entryOf = (host: Host): Entry => ({
    title: hostTitle(host),
    host: host.id,
    bytes: host.sent.bytes + host.received.bytes,
    facts: {
      Addresses: host.addresses,
      MAC: host.macs,
      Vendor: host.vendor ? [host.vendor] : [],
      Name: host.names.slice(0, 1).map(({ name }) => name),
      Roles: host.roles.map(({ role }) => role),
      Model: host.flagged ? ['flagged'] : [],
    },
  });
  return new Map(devicesOf(result).map((host) => [keys.get(host.id)!, entryOf(host)]));
}

function linkEntries({ result, keys }: Side): Map<string, Entry> {
  const { links, flows, texts } = result.tables;
  const entries = new Map<string, Entry>();
  // An outside service moves between addresses and keeps its name.
  const endAt = (row: number): { id: string; key: string; title: string } => {
    const host = hostAt(result, row);
    const key = keys.get(host.id);
    if (key) return { id: host.id, key, title: hostTitle(host) };
    const name = host.names[0]?.name ?? host.label;
    return { id: host.id, key: name, title: safeText(name) };
  };
  const protocolsOfLink = Array.from(links.source, (row, link) => {
    const [source, target] = [endAt(row), endAt(links.target[link])];
    const key = `${source.key}\n${target.key}`;
    const entry = entries.get(key) ?? {
      title: `${source.title} → ${target.title}`,
      host: source.id,
      bytes: 0,
      facts: { Protocols: [] },
    };
    entries.set(key, entry);
    entry.bytes += links.bytes[link];
    return entry.facts.Protocols;
  });
  flows.link.forEach((link, flow) => {
    const name = texts[flows.protocolName[flow]];
    if (!protocolsOfLink[link].includes(name)) protocolsOfLink[link].push(name);
  });
  // Whether a conversation came with its ARP depends only on when a cache ran out.
  for (const { facts } of entries.values()) {
    if (facts.Protocols.length > 1) facts.Protocols = facts.Protocols.filter((name) => name !== 'ARP');
  }
  return entries;
}

/** A service is a port on which a device held a conversation. */
function serviceEntries({ result, keys }: Side): Map<string, Entry> {
  const { flows, links, hosts } = result.tables;
  const entries = new Map<string, Entry>();
  const clients = new Map<Entry, Set<number>>();
  flows.link.forEach((link, flow) => {
    if (FLOW_STATES[flows.state[flow]] !== 'established' || !hasPorts(flows.protocol[flow])) return;
    const host = result.analysis.hosts[hosts.detail[links.target[link]]];
    if (host?.kind !== 'device') return;
    const key = `${keys.get(host.id)} ${flows.protocol[flow]} ${flows.serverPort[flow]}`;
    let entry = entries.get(key);
    if (!entry) {
      entry = {
        title: `${formatService(serviceOfFlow(result, flow))} on ${hostTitle(host)}`,
        host: host.id,
        bytes: 0,
        facts: { 'Local clients': [] },
      };
      entries.set(key, entry);
      clients.set(entry, new Set());
    }
    entry.bytes += flows.bytesOut[flow] + flows.bytesIn[flow];
    clients.get(entry)!.add(links.source[link]);
  });
  for (const [entry, rows] of clients) {
    const local = [...rows].map((row) => hostAt(result, row)).filter(({ kind }) => kind === 'device');
    entry.titles = new Map(local.map((host) => [keys.get(host.id)!, hostTitle(host)]));
    entry.facts['Local clients'] = [...entry.titles.keys()];
  }
  return entries;
}

function differences(before: Map<string, Entry>, after: Map<string, Entry>, seconds: number[]): Differences {
  const all: Difference[] = [];
  for (const [key, entry] of after) {
    const earlier = before.get(key);
    const details = earlier ? changesOf(earlier, entry, seconds) : describe(entry);
    if (earlier && !details.length) continue;
    const { title, host, bytes } = entry;
    all.push({
      change: earlier ? 'changed' : 'new',
      title,
      details,
      host,
      bytesBefore: earlier?.bytes ?? 0,
      bytesAfter: bytes,
    });
  }
  for (const [key, entry] of before) {
    if (after.has(key)) continue;
    all.push({
      change: 'gone',
      title: entry.title,
      details: describe(entry),
      host: null,
      bytesBefore: entry.bytes,
      bytesAfter: 0,
    });
  }
  all.sort((first, second) => second.bytesBefore + second.bytesAfter - first.bytesBefore - first.bytesAfter);
  const [added, gone, changed] = CHANGES.map((change) => all.filter((item) => item.change === change));
  return {
    counts: {
      new: added.length,
      gone: gone.length,
      changed: changed.length,
      same: after.size - added.length - changed.length,
    },
    items: [added, gone, changed].flatMap((items) => items.slice(0, MAX_ITEMS_PER_CHANGE)),
  };
}

const listed = (values: string[], { titles }: Entry): string =>
  safeText(
    formatList(
      values.map((value) => titles?.get(value) ?? value),
      LISTED,
    ),
  );

const describe = (entry: Entry): string[] =>
  Object.entries(entry.facts).flatMap(([name, values]) => (values.length ? `${name}: ${listed(values, entry)}` : []));

function changesOf(before: Entry, after: Entry, [secondsBefore, secondsAfter]: number[]): string[] {
  const changes = Object.keys(after.facts).flatMap((name) => {
    const [was, is] = [new Set(before.facts[name]), new Set(after.facts[name])];
    const [added, removed] = [[...is.difference(was)], [...was.difference(is)]];
    const parts = [
      added.length && `now ${is.size > added.length ? 'also ' : ''}${listed(added, after)}`,
      removed.length && `no longer ${listed(removed, before)}`,
    ].filter(Boolean);
    return parts.length ? `${name}: ${parts.join('; ')}` : [];
  });
  // Both the rate and the amount must move, or the same burst in a longer capture would count as a change.
  const [rateBefore, rateAfter] = [before.bytes / secondsBefore, after.bytes / secondsAfter];
  const grew = after.bytes > Math.max(VOLUME_FLOOR, before.bytes * 2) && rateAfter > rateBefore * RATE_FACTOR;
  const shrank = before.bytes > Math.max(VOLUME_FLOOR, after.bytes * 2) && rateBefore > rateAfter * RATE_FACTOR;
  if (grew || shrank) {
    changes.push(
      `Traffic: ${grew ? 'up' : 'down'} from ${formatRate(rateBefore, 'bytes')} to ${formatRate(rateAfter, 'bytes')}`,
    );
  }
  return changes;
}
