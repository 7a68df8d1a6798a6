export const appendParagraph = (note: string, paragraph: string): string =>
  note.trim() ? `${note.trimEnd()}\n\n${paragraph}` : paragraph;

/** Joins two edits of `base` so that the words of neither are lost. */
export function mergeNotes(base: string, mine: string, theirs: string): string {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base) return theirs;
  if (base.startsWith(theirs)) return mine;
  const kept = base.trimEnd();
  const added = (theirs.startsWith(kept) ? theirs.slice(kept.length) : theirs).trim();
  return added ? appendParagraph(mine, added) : mine;
}
