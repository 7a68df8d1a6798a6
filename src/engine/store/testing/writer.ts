// A process that writes to the store until it is killed or has done `rounds`. It prints each note once that is saved.
import { writeSync } from 'node:fs';
import { appendParagraph } from '../../../shared/note-text.ts';
import { saveAnalysis } from '../analyses.ts';
import { editNote } from '../annotations.ts';
import { purgeCase, setTrashed } from '../case-edits.ts';
import { withStore } from '../database.ts';
import { makeResult } from './results.ts';

const [caseId, name, rounds = Infinity] = process.argv.slice(2);
const result = makeResult({}, { flows: 5000 });

for (let round = 0; round < Number(rounds); round++) {
  const words = `${name}-${round}.`;
  const subject = { kind: 'host', id: `10.0.0.${round % 3}` } as const;
  await withStore((store) => editNote(store, caseId, subject, (text) => appendParagraph(text, words)));
  writeSync(1, `${words}\n`);
  if (round % 3) continue;
  await withStore(async (store) => {
    const saved = await saveAnalysis(store, `Scratch of ${name}`, result);
    setTrashed(store, saved.caseId, true);
    purgeCase(store, saved.caseId);
  });
}
