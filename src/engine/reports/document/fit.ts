import { formatCount, formatList } from '../../../shared/format.ts';
import { lines, mapItems, textOf, withoutEmpty, type Document, type Item, type Section } from './tree.ts';

export interface Fitted {
  document: Document;
  text: string;
  shortened: boolean;
}

/** One item may take this share of the limit; a larger one would crowd out all that follows it. */
const LARGEST_SHARE = 0.4;

const itemsOf = (sections: Section[]): Item[] => sections.flatMap(({ blocks }) => blocks.flatMap(({ items }) => items));
const lengthOf = (item: Item): number => item.cells.reduce((total, cell) => total + textOf(cell).length, 1);

/** Writes as much of a document as fits in `limit` UTF-8 bytes, the most important first, and says what is missing. */
export function fit(
  whole: Document,
  write: (document: Document) => string,
  limit: number,
  destination: string,
): Fitted {
  const attempt = (document: Document): Fitted | null => {
    const text = write(document);
    return Buffer.byteLength(text) <= limit ? { document, text, shortened: document !== whole } : null;
  };
  const items = itemsOf(whole.sections);
  const unshortened = items.reduce((total, item) => total + lengthOf(item), 0) <= limit && attempt(whole);
  if (unshortened) return unshortened;

  // No markup is shorter than its text, so the search never writes much more than the limit, however long the whole is.
  let room = limit;
  const candidates = items
    .filter((item) => lengthOf(item) <= limit * LARGEST_SHARE)
    .sort((first, second) => first.priority - second.priority)
    .filter((item) => (room -= lengthOf(item)) >= 0);
  const keeping = (count: number): Document => shorten(whole, new Set(candidates.slice(0, count)), limit, destination);
  let best: Fitted = { document: keeping(0), text: write(keeping(0)), shortened: true };
  for (let [low, high] = [1, candidates.length]; low <= high;) {
    const middle = (low + high) >> 1;
    const fitted = attempt(keeping(middle));
    if (fitted) [best, low] = [fitted, middle + 1];
    else high = middle - 1;
  }
  return best;
}

function shorten(whole: Document, kept: Set<Item>, limit: number, destination: string): Document {
  const missing = [...Map.groupBy(whole.sections, (section) => section.topic)].flatMap(([topic, sections]) => {
    const items = itemsOf(sections);
    const count = items.filter((item) => kept.has(item)).length;
    return count === items.length ? [] : [{ topic, all: count === 0 }];
  });
  const topics = (all: boolean): string =>
    formatList(missing.filter((each) => each.all === all).map(({ topic }) => topic));
  const notice = [
    `Shortened to fit ${formatCount(limit)} characters for ${destination}.`,
    topics(true) && `Left out: ${topics(true)}.`,
    topics(false) && `Only in part: ${topics(false)}.`,
    'The PDF or HTML report has everything.',
  ];
  const sections = withoutEmpty(mapItems(whole.sections, (items) => items.filter((item) => kept.has(item))));
  const items = lines([[{ text: notice.filter(Boolean).join(' '), style: 'emphasis' }]], 0);
  return {
    ...whole,
    sections: [...sections, { heading: null, level: 2, topic: '', blocks: [{ kind: 'paragraphs', items }] }],
  };
}
