import { InputError } from '../../shared/errors.ts';
import { formatCount, plural } from '../../shared/format.ts';
import type { Reading } from '../decode/read-packets.ts';
import type { NetworkOptions } from '../graph/device-graph.ts';
import type { Sites, Traffic } from '../traffic/traffic.ts';
import { homesOf } from './homes.ts';
import { mergeParts, type Merged } from './merge.ts';
import { periodOf, type Recording } from './part.ts';

const SITE_LIMIT = 10_000;
const CLOCK_JUMP_LIMIT = 100;
const LIMITS_KEPT = 30;
/** What traffic without a site is called beside that of named sites. */
const UNNAMED_SITE = 'local';

/** One recording of all. Its traffic has `sites` if any of them names one. */
export function combine(recordings: Recording[], options: NetworkOptions = {}): Omit<Recording, 'site'> {
  const bySite = Map.groupBy(recordings, ({ site }) => site || UNNAMED_SITE);
  if (bySite.size > SITE_LIMIT) throw new InputError(`At most ${formatCount(SITE_LIMIT)} sites are read together.`);
  const names = [...bySite.keys()].sort();
  const sites = names.map((name) => joinSite(bySite.get(name)!));
  if (sites.length === 1) {
    const [{ site, ...only }] = sites;
    return site ? { ...only, traffic: { ...only.traffic, sites: wholeSite(only.traffic, site) } } : only;
  }
  const homes = homesOf(
    sites.map(({ traffic }) => traffic),
    options,
  );
  const merged = mergeParts(inSequence(sites).map((part, at) => ({ ...part, siteNumber: at + 1, homes: homes[at] })));
  merged.traffic.sites = { ...merged.sites, names };
  const readings = sites.map(({ reading }, at) => ({
    ...reading,
    limits: [...reading.limits, ...(reading.unreadable ? [reading.unreadable] : [])].map(
      (sentence) => `${names[at]}: ${sentence}`,
    ),
  }));
  return { ...merged, reading: joinReadings(readings, merged) };
}

/** The recordings of one site as one. */
export function joinSite(recordings: Recording[]): Recording {
  if (recordings.length === 1) return recordings[0];
  const starts = new Map(recordings.map((recording) => [recording, periodOf(recording).start]));
  const ordered = recordings.toSorted((first, second) => starts.get(first)! - starts.get(second)! || 0);
  const merged = mergeParts(inSequence(ordered));
  const readings = ordered.map(({ reading }) => reading);
  return { ...merged, site: ordered[0].site, reading: joinReadings(readings, merged) };
}

/** What one sensor recorded in turns, with its frames already numbered through. */
export function joinTurns(recordings: Recording[]): Recording {
  if (recordings.length === 1) return recordings[0];
  const merged = mergeParts(
    recordings.map((recording) => ({ ...recording, frames: 0 })),
    { isOneSensor: true },
  );
  const readings = recordings.map(({ reading }) => reading);
  const clockJumps = readings.flatMap((reading) => reading.clockJumps).slice(0, CLOCK_JUMP_LIMIT);
  return { ...merged, site: '', reading: { ...joinReadings(readings, merged), clockJumps } };
}

function wholeSite({ addresses, namedAddresses, flows }: Traffic, name: string): Sites {
  return {
    names: [name],
    ofAddress: new Uint16Array(addresses.count),
    ofFlow: new Uint16Array(flows.count * 2).fill(1),
    nameOfAddress: new Int32Array(addresses.count).map((_, address) =>
      namedAddresses.find(addresses.keys, address * 4),
    ),
  };
}

/** Frames are numbered on through the recordings. */
function inSequence<Item extends { reading: Reading }>(items: Item[]): (Item & { frames: number })[] {
  let frames = 0;
  return items.map((item) => {
    const before = frames;
    frames += item.reading.capture.packets;
    return { ...item, frames: before };
  });
}

function joinReadings(readings: Reading[], { repeatedPackets }: Merged): Reading {
  const captures = readings.map(({ capture }) => capture);
  const total = (of: (reading: Reading) => number): number => readings.reduce((sum, reading) => sum + of(reading), 0);
  const times = captures.flatMap(({ firstTime, lastTime }) => [firstTime ?? [], lastTime ?? []].flat()).sort();
  const limits = [...new Set(readings.flatMap((reading) => reading.limits))];
  const more = limits.splice(LIMITS_KEPT).length;
  const unreadable = readings.filter((reading) => reading.unreadable);
  const packets = total(({ capture }) => capture.packets);
  const isUnreadable = total((reading) => (reading.unreadable ? reading.capture.packets : 0)) * 2 > packets;
  return {
    capture: {
      files: captures.flatMap(({ files }) => files),
      packets,
      bytes: total(({ capture }) => capture.bytes),
      firstTime: times.at(0) ?? null,
      lastTime: times.at(-1) ?? null,
      linkTypes: [...new Set(captures.flatMap(({ linkTypes }) => linkTypes))],
    },
    limits: [
      ...limits,
      ...(more > 0 ? [`The other parts have ${plural(more, 'more such limit')}.`] : []),
      ...(repeatedPackets > 0
        ? [`${plural(repeatedPackets, 'packet was', 'packets were')} seen by two sensors, and counted once.`]
        : []),
    ],
    clockJumps: inSequence(readings.map((reading) => ({ reading })))
      .flatMap(({ reading, frames }) => reading.clockJumps.map((jump) => ({ ...jump, frame: jump.frame + frames })))
      .slice(0, CLOCK_JUMP_LIMIT),
    names: [],
    isPacketList: readings.some(({ isPacketList }) => isPacketList),
    unreadable: isUnreadable ? unreadable[0].unreadable : null,
    packetsLeftOut: total(({ packetsLeftOut = 0 }) => packetsLeftOut),
    packetsSeenTwice: total(({ packetsSeenTwice = 0 }) => packetsSeenTwice) + repeatedPackets,
  };
}
