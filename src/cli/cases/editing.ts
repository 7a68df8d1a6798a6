import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { editNote, setVerdict } from '../../engine/store/annotations.ts';
import { purgeCase, setTrashed, updateCase } from '../../engine/store/case-edits.ts';
import { createCase, listCases, matchCase } from '../../engine/store/cases.ts';
import { writing } from '../../engine/store/database.ts';
import { findCase, withStore, type Store } from '../../engine/store/index.ts';
import { locateCaptures } from '../../engine/store/locate.ts';
import { findFinding, findHostId } from '../../engine/store/lookup.ts';
import type { Severity } from '../../shared/attack-types.ts';
import type { VerdictKind } from '../../shared/case-terms.ts';
import type { CaseFields, NoteSubject } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { appendParagraph } from '../../shared/note-text.ts';
import { withProgress } from '../progress.ts';
import { answer, type OutputOptions } from '../subcommands.ts';
import { printNote, shortId } from './printing.ts';

type FieldOptions = OutputOptions & Partial<Omit<CaseFields, 'severity'>> & { severity?: Severity | 'auto' };
type NoteOptions = OutputOptions & { host?: string; finding?: string; replace?: boolean };

const fieldsOf = ({ json, severity, ...fields }: FieldOptions): Partial<CaseFields> => ({
  ...fields,
  severity: severity === 'auto' ? null : severity,
});

export async function create(title: string, options: FieldOptions): Promise<void> {
  const created = await withStore((store) =>
    writing(store, () => {
      if (matchCase(listCases(store), title)) throw new InputError(`There is a case "${title}" already.`);
      return updateCase(store, createCase(store, title).id, fieldsOf(options));
    }),
  );
  answer(options, created, `Created "${created.title}" (${shortId(created.id)}).`);
}

export async function set(name: string, options: FieldOptions): Promise<void> {
  const changes = fieldsOf(options);
  if (Object.values(changes).every((value) => value === undefined)) {
    throw new InputError('Give at least one field, such as --status closed.');
  }
  const changed = await withStore((store) => updateCase(store, findCase(store, name).id, changes));
  answer(options, changed, `Saved "${changed.title}".`);
}

function subjectOf(store: Store, caseId: string, { host, finding }: NoteOptions): NoteSubject {
  if (host !== undefined) return { kind: 'host', id: findHostId(store, caseId, host) };
  if (finding !== undefined) return { kind: 'finding', id: findFinding(store, caseId, finding).id };
  return { kind: 'case', id: '' };
}

async function readStandardInput(): Promise<string> {
  const bytes = await buffer(process.stdin);
  // With --replace, a failed command before the pipe would otherwise wipe the note.
  if (bytes.length === 0) throw new InputError('Standard input is empty, so the note was left as it is.');
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new InputError('The note is not UTF-8 text. Save it again with the encoding UTF-8.');
}

export async function note(name: string, given: string | undefined, options: NoteOptions): Promise<void> {
  const words = (given === '-' ? await readStandardInput() : given)?.replace(/\r\n?/g, '\n').trimEnd();
  const edit = (before: string): string => {
    if (options.replace) return words ?? before;
    return words ? appendParagraph(before, words) : before;
  };
  const saved = await withStore((store) => {
    const { id } = findCase(store, name);
    const subject = subjectOf(store, id, options);
    return { subject, text: editNote(store, id, subject, edit) };
  });
  if (words === undefined && !options.json) printNote(saved.text);
  else answer(options, saved, saved.text ? 'Note saved.' : 'The note is empty.');
}

export async function verdict(
  name: string,
  reference: string,
  given: VerdictKind | 'none',
  options: OutputOptions,
): Promise<void> {
  const kind = given === 'none' ? null : given;
  const finding = await withStore((store) => {
    const { id } = findCase(store, name);
    const found = findFinding(store, id, reference);
    setVerdict(store, id, found.id, kind);
    return found;
  });
  answer(options, { findingId: finding.id, verdict: kind }, `${finding.title}: ${kind ?? 'no verdict'}`);
}

export async function locate(name: string, paths: string[], options: OutputOptions): Promise<void> {
  const located = await withProgress((context) =>
    withStore((store) => locateCaptures(store, findCase(store, name).id, paths, context)),
  );
  answer(options, located, ...located.map((file) => `${file.name} is now looked for at ${file.path}.`));
}

export async function trash(name: string, options: OutputOptions): Promise<void> {
  const moved = await withStore((store) => setTrashed(store, findCase(store, name).id, true));
  answer(options, moved, `Moved "${moved.title}" to the trash. Undo with: gct case restore ${shortId(moved.id)}`);
}

export async function restore(name: string, options: OutputOptions): Promise<void> {
  const moved = await withStore((store) => setTrashed(store, findCase(store, name, { trashFirst: true }).id, false));
  answer(options, moved, `"${moved.title}" is out of the trash.`);
}

export async function purge(name: string, options: OutputOptions): Promise<void> {
  const purged = await withStore((store) => {
    const found = findCase(store, name, { trashFirst: true });
    purgeCase(store, found.id);
    return found;
  });
  answer(options, purged, `Deleted "${purged.title}" for good.`);
}
