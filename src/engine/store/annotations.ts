// What the analyst adds to a case. Verdicts and notes are kept by the stable ids of findings and hosts,
// so they hold for every analysis of the same traffic.
import { randomUUID } from 'node:crypto';
import { MAX_NOTE_LENGTH, VERDICT_LABELS, type VerdictKind } from '../../shared/case-terms.ts';
import type { NoteSubject, Pin, PinDraft } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { readableOverviews } from './analyses.ts';
import { readAnalyses } from './cases.ts';
import { writing, type Store } from './database.ts';
import { change, readItem } from './items.ts';

const signature = (store: Store): { author: string; time: number } => ({ author: store.author, time: store.now() });
const noteKey = ({ kind, id }: NoteSubject): string => `${kind}:${id}`;

/** A lead shows only at a higher sensitivity, so it is not among the documents that are searched. */
function titleOfLead(store: Store, caseId: string, leadId: string): string | undefined {
  for (const entry of readAnalyses(store, caseId)) {
    const lead = readableOverviews(store, caseId, [entry])[0]?.leads?.find(({ id }) => id === leadId);
    if (lead) return lead.title;
  }
}

function titleOf(store: Store, caseId: string, { kind, id }: NoteSubject): string {
  if (kind === 'case') return 'the case';
  const query = store.db.prepare<string[], string>(
    'SELECT text FROM documents WHERE case_id = ? AND kind = ? AND ref = ?',
  );
  const title = query.pluck().get(caseId, kind, id)?.split('\n', 1)[0];
  return `"${title ?? (kind === 'finding' ? titleOfLead(store, caseId, id) : null) ?? id}"`;
}

/** Null takes the verdict back. */
export function setVerdict(store: Store, caseId: string, findingId: string, verdict: VerdictKind | null): void {
  writing(store, () => {
    if ((readItem(store, caseId, 'verdict', findingId)?.verdict ?? null) === verdict) return;
    const title = titleOf(store, caseId, { kind: 'finding', id: findingId });
    change(store, caseId, {
      kind: 'verdict',
      key: findingId,
      value: verdict && { findingId, verdict, ...signature(store) },
      text: verdict
        ? `Marked ${title} as ${VERDICT_LABELS[verdict].toLowerCase()}`
        : `Took back the verdict on ${title}`,
    });
  });
}

/** Replaces a note by what `edit` makes of its present text, and returns that. An empty note is removed. */
export function editNote(store: Store, caseId: string, subject: NoteSubject, edit: (text: string) => string): string {
  return writing(store, () => {
    const before = readItem(store, caseId, 'note', noteKey(subject))?.text ?? '';
    const text = edit(before);
    if (text.length > MAX_NOTE_LENGTH) {
      throw new InputError(`A note holds up to ${formatCount(MAX_NOTE_LENGTH)} characters. This one was not saved.`);
    }
    if (text === before) return text;
    const title = titleOf(store, caseId, subject);
    change(store, caseId, {
      kind: 'note',
      key: noteKey(subject),
      value: text ? { subject, text, ...signature(store) } : null,
      text: text ? `Wrote the note on ${title} (${plural(text.length, 'character')})` : `Removed the note on ${title}`,
    });
    return text;
  });
}

export function addPin(store: Store, caseId: string, draft: PinDraft): Pin {
  const pin = { ...draft, id: randomUUID(), ...signature(store) };
  change(store, caseId, { kind: 'pin', key: pin.id, value: pin, text: `Pinned "${pin.title}"` });
  return pin;
}

export function removePin(store: Store, caseId: string, pinId: string): void {
  writing(store, () => {
    const pin = readItem(store, caseId, 'pin', pinId);
    if (pin) change(store, caseId, { kind: 'pin', key: pinId, value: null, text: `Unpinned "${pin.title}"` });
  });
}
