import { hash } from 'node:crypto';
import type { Finding } from '../../shared/analysis.ts';
import { severityRank } from '../../shared/attack-types.ts';
import type { FindingEvent, LiveFinding } from '../../shared/following.ts';

/** Past this many, the entries without news for longest are forgotten. One analysis has far fewer findings. */
const ENTRY_LIMIT = 5000;
/** Findings this close in time can be one. */
const NEAR_SECONDS = 60;

export interface Entry {
  latest: FindingEvent;
  /** Some of its evidence may have left the window, so a lesser finding, or none, says nothing against it. */
  isSettled: boolean;
}

/** Findings that share a key are alike; the closest likeness first. As an attack goes on, its kind and parties can change. */
const LIKENESSES: ((finding: LiveFinding) => string[])[] = [
  ({ id }) => [id],
  ({ kind, sources, targets }) => sources.map((source) => `${kind} ${source} ${targets[0]}`),
  ({ kind, sources }) => sources.map((source) => `${kind} ${source}`),
  ({ type, sources }) => sources.map((source) => `${type} ${source}`),
  ({ type, targets }) => targets.map((target) => `${type} ${target}`),
];

const areNear = ({ since, finding }: FindingEvent, found: Finding): boolean =>
  found.start <= finding.end + NEAR_SECONDS && found.end >= since - NEAR_SECONDS;

/** Scores and evidence drift with the rest of the traffic, which is no news. */
const gistOf = ({ id, severity, confidence, title, start, end, filter, packets }: LiveFinding): string =>
  JSON.stringify([id, severity, confidence, title, start, end, filter, packets]);

/** What has been reported, so that each new analysis of the window yields only what changed. */
export class Ledger {
  entries: Entry[];
  private sequence: number;
  private readonly reportedAt = new WeakMap<Entry, number>();

  constructor(entries: Entry[] = []) {
    this.entries = entries;
    this.sequence = entries.reduce((most, { latest }) => Math.max(most, latest.sequence), 0);
  }

  settle(): void {
    for (const entry of this.entries) entry.isSettled = true;
  }

  /** A finding that has only grown is held back until `quietSeconds` have passed since its last event. */
  update(findings: Finding[], quietSeconds = 0, now = performance.now() / 1000): FindingEvent[] {
    const events: FindingEvent[] = [];
    const report = (entry: Entry, event: FindingEvent['event'], finding = entry.latest.finding): void => {
      const since = Math.min(entry.latest.since, finding.start);
      events.push((entry.latest = { event, sequence: ++this.sequence, id: entry.latest.id, since, finding }));
      this.reportedAt.set(entry, now);
    };

    const entryOf = this.match(findings);
    const matched = new Set(entryOf.values());
    for (const entry of this.entries) {
      if (!matched.has(entry) && !entry.isSettled && entry.latest.event !== 'withdrawn') report(entry, 'withdrawn');
    }
    for (const found of findings.toSorted((first, second) => first.start - second.start)) {
      const entry = entryOf.get(found);
      if (!entry) {
        report(this.open(found), 'new');
        continue;
      }
      const { event, since, finding: reported } = entry.latest;
      if (found.start <= since && found.packets >= reported.packets) entry.isSettled = false;
      const rise = severityRank(found.severity) - severityRank(reported.severity);
      const isUrgent = event === 'withdrawn' || rise > 0;
      const hasChanged = entry.isSettled ? found.end > reported.end : gistOf(found) !== gistOf(reported);
      const isDue = now - (this.reportedAt.get(entry) ?? -Infinity) >= quietSeconds;
      if (isUrgent || (hasChanged && isDue)) report(entry, 'updated', live(found));
    }
    this.forgetOldest(matched);
    return events;
  }

  private open(found: Finding): Entry {
    const id = hash('sha256', `${found.id} ${found.start} ${this.sequence}`).slice(0, 12);
    const entry: Entry = {
      latest: { event: 'new', sequence: 0, id, since: found.start, finding: live(found) },
      isSettled: false,
    };
    this.entries.push(entry);
    return entry;
  }

  private match(findings: Finding[]): Map<Finding, Entry> {
    const entryOf = new Map<Finding, Entry>();
    const free = new Set(this.entries);
    for (const keysOf of LIKENESSES) {
      const unmatched = findings.filter((found) => !entryOf.has(found));
      if (unmatched.length === 0) break;
      const keyed = [...free].flatMap((entry) => keysOf(entry.latest.finding).map((key) => ({ key, entry })));
      const byKey = Map.groupBy(keyed, ({ key }) => key);
      for (const found of unmatched) {
        const alike = keysOf(found).flatMap((key) => byKey.get(key) ?? []);
        const entry = alike.find((each) => free.has(each.entry) && areNear(each.entry.latest, found))?.entry;
        if (!entry) continue;
        entryOf.set(found, entry);
        free.delete(entry);
      }
    }
    return entryOf;
  }

  private forgetOldest(inUse: Set<Entry>): void {
    if (this.entries.length <= ENTRY_LIMIT) return;
    const rank = (entry: Entry): number => (inUse.has(entry) ? this.sequence : entry.latest.sequence);
    this.entries = this.entries.toSorted((first, second) => rank(first) - rank(second)).slice(-ENTRY_LIMIT);
  }
}

function live(found: Finding): LiveFinding {
  const finding: LiveFinding & Partial<Finding> = { ...found };
  delete finding.series;
  delete finding.selector;
  return finding;
}
