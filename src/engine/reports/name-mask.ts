const WORD = /[\p{L}\p{N}]+/gu;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/**
 * Replaces whole names in a text, whatever their case, the longest first. Names are looked up by their first word, so
 * the time does not grow with their number as it would with one large regular expression.
 */
export function nameMask(pseudonyms: ReadonlyMap<string, string>): (text: string) => string {
  const byName = new Map<string, string>();
  const shapes = new Map<string, { lead: number; length: number }[]>();
  for (const [name, pseudonym] of pseudonyms) {
    const [word] = name.matchAll(WORD);
    if (!word) continue;
    byName.set(name.toLowerCase(), pseudonym);
    const known = shapes.get(word[0].toLowerCase()) ?? [];
    if (known.some(({ lead, length }) => lead === word.index && length === name.length)) continue;
    known.push({ lead: word.index, length: name.length });
    shapes.set(
      word[0].toLowerCase(),
      known.sort((first, second) => second.length - first.length),
    );
  }
  return (text) => {
    let masked = '';
    let done = 0;
    for (const word of text.matchAll(WORD)) {
      for (const { lead, length } of shapes.get(word[0].toLowerCase()) ?? []) {
        const [start, end] = [word.index - lead, word.index - lead + length];
        const pseudonym = start >= done && byName.get(text.slice(start, end).toLowerCase());
        const cutsWord = WORD_CHARACTER.test(text[end - 1] ?? '') && WORD_CHARACTER.test(text[end] ?? '');
        if (!pseudonym || cutsWord) continue;
        masked += text.slice(done, start) + pseudonym;
        done = end;
      }
    }
    return masked + text.slice(done);
  };
}
