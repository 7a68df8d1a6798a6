import { expect, test } from 'vitest';
import { mergeNotes } from './note-text.ts';

test.each([
  ['only I edited', 'One', 'One more', 'One', 'One more'],
  ['only they edited', 'One', 'One', 'Two', 'Two'],
  ['I cleared it', 'One', '', 'One', ''],
  ['they added a paragraph', 'One\n', 'One, edited', 'One\n\nTheirs', 'One, edited\n\nTheirs'],
  ['they rewrote it', 'One', 'One, edited', 'Theirs', 'One, edited\n\nTheirs'],
  ['my last save failed', 'One two', 'One two three', 'One', 'One two three'],
])('when %s, no words are lost or doubled', (_, base, mine, theirs, merged) => {
  expect(mergeNotes(base, mine, theirs)).toBe(merged);
});
