import type { Host } from '../../shared/analysis.ts';
import type { SearchHit, Sighting } from '../../shared/cases.ts';
import { canonicalAddress } from '../../shared/identifiers.ts';
import { allCases, summarise } from './cases.ts';
import { reading, type Store } from './database.ts';

const MAX_TERMS = 20;
const MAX_SIGHTINGS = 200;
const EXCERPT_LENGTH = 160;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;

type Kind = SearchHit['matches'][number]['kind'];
const KIND_ORDER: Kind[] = ['case', 'note', 'finding', 'host', 'capture', 'pin'];

interface Term {
  /** An FTS5 query. */
  phrase: string;
  /** Where the term stands in a text. */
  pattern: RegExp;
  /** The index knows only runs of digits, so 1.1.1.1 is also found in "10.1.1.1, 1.2.3.4" until the pattern is tried. */
  isAddress: boolean;
}

/** Only letters and digits of the user's text reach FTS5 and the pattern, so none of it is syntax. */
function termOf(text: string): Term | null {
  const address = canonicalAddress(text);
  const words = (address ?? text).match(WORD);
  if (!words) return null;
  const phrase = `"${words.join(' ')}"`;
  if (address) {
    const spelled = address.replace(/[.:]/g, (mark) => (mark === '.' ? '\\.' : '[:-]'));
    return {
      phrase,
      pattern: new RegExp(`(?<!\\w|\\d\\.)${spelled}(?!\\w|\\.\\d${address.includes(':') ? '|:[\\da-f]' : ''})`, 'i'),
      isAddress: true,
    };
  }
  const isFinished = /[.:]$/.test(text);
  return {
    phrase: isFinished ? phrase : `${phrase} *`,
    pattern: new RegExp(words.join('[^\\p{L}\\p{N}]+'), 'iu'),
    isAddress: false,
  };
}

/** For each case that holds the term, a document of each kind that does. */
function matchesOf({ db }: Store, term: Term): Map<string, { kind: Kind; id: number }[]> {
  db.function('holds_term', (text) => Number(term.pattern.test(text as string)));
  const rows = db
    .prepare<[string], { caseId: string; kind: Kind; id: number }>(
      `SELECT case_id AS caseId, kind, min(id) AS id FROM search JOIN documents ON id = search.rowid
       WHERE search MATCH ? ${term.isAddress ? 'AND holds_term(documents.text)' : ''} GROUP BY case_id, kind`,
    )
    .all(term.phrase);
  return Map.groupBy(rows, ({ caseId }) => caseId);
}

function excerptOf({ db }: Store, id: number, { pattern }: Term): string {
  const lines = db.prepare<[number], string>('SELECT text FROM documents WHERE id = ?').pluck().get(id)!.split('\n');
  const line = (lines.find((candidate) => pattern.test(candidate)) ?? lines[0]).trim();
  const start = line.length > EXCERPT_LENGTH ? Math.max(0, line.search(pattern) - EXCERPT_LENGTH / 4) : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

/** The cases that hold every word or "quoted phrase" somewhere, the most recently changed first. */
export function searchCases(store: Store, query: string, { trashed = false, limit = Infinity } = {}): SearchHit[] {
  const texts = query.match(/"[^"]*"|\S+/g) ?? [];
  const terms = texts.slice(0, MAX_TERMS).flatMap((text) => termOf(text.replaceAll('"', '')) ?? []);
  if (!terms.length) return [];
  return reading(store, () => {
    const found = terms.map((term) => ({ term, byCase: matchesOf(store, term) }));
    return allCases(store)
      .filter(({ id, trashedAt }) => (trashedAt !== null) === trashed && found.every(({ byCase }) => byCase.has(id)))
      .slice(0, limit)
      .map((hit) => {
        const matches = found.flatMap(({ term, byCase }) =>
          byCase.get(hit.id)!.map(({ kind, id }) => ({ kind, excerpt: excerptOf(store, id, term) })),
        );
        const distinct = [...new Map(matches.map((match) => [match.excerpt, match])).values()];
        distinct.sort((first, second) => KIND_ORDER.indexOf(first.kind) - KIND_ORDER.indexOf(second.kind));
        return { case: summarise(store, hit), matches: distinct };
      });
  });
}

/** The cases in whose traffic a host appeared; those that know its MAC address first. */
export function casesWithHost(store: Store, host: Pick<Host, 'addresses' | 'macs'>, exceptCaseId?: string): Sighting[] {
  return reading(store, () => {
    const found = [...host.macs, ...host.addresses].slice(0, MAX_TERMS).flatMap((address) => {
      const term = termOf(address);
      return term?.isAddress ? [{ address, byCase: matchesOf(store, term) }] : [];
    });
    const seenBy = (caseId: string): string[] =>
      found
        .filter(({ byCase }) => byCase.get(caseId)?.some(({ kind }) => kind === 'host'))
        .map(({ address }) => address);
    const knowsMac = (by: string[]): number => Number(host.macs.includes(by[0]));
    return allCases(store)
      .filter(({ id, trashedAt }) => id !== exceptCaseId && trashedAt === null)
      .map((other) => ({ other, by: seenBy(other.id) }))
      .filter(({ by }) => by.length > 0)
      .sort((first, second) => knowsMac(second.by) - knowsMac(first.by))
      .slice(0, MAX_SIGHTINGS)
      .map(({ other, by }) => ({ case: summarise(store, other), by }));
  });
}
