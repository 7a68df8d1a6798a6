import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';
import type { CaseRecord, NoteSubject } from '../../shared/cases.ts';
import { mergeNotes } from '../../shared/note-text.ts';
import { call } from '../ipc.ts';
import { useCase } from '../stores/case.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { messageOf } from '../ui/toasts.ts';

const PAUSE_MS = 500;
const RETRY_MS = 5000;

/** Text that the store has not acknowledged yet. */
interface Draft {
  caseId: string;
  subject: NoteSubject;
  text: string;
  /** What the store holds once the saves under way are done. */
  base: string;
  saving: number;
  timer?: ReturnType<typeof setTimeout>;
  error: string | null;
}

const keyOf = (caseId: string | null, { kind, id }: NoteSubject): string => `${caseId} ${kind} ${id}`;

const storedText = (record: CaseRecord | null, { kind, id }: NoteSubject): string =>
  record?.notes.find(({ subject }) => subject.kind === kind && subject.id === id)?.text ?? '';

/** Drafts outlive their editors, so leaving a view or a case loses nothing, even while saving fails. */
export const useNotes = defineStore('notes', () => {
  const workspace = useWorkspace();
  const openCase = useCase();
  const drafts = shallowReactive(new Map<string, Draft>());

  const draftOf = (subject: NoteSubject): Draft | undefined => drafts.get(keyOf(workspace.caseId, subject));
  const textOf = (subject: NoteSubject): string => draftOf(subject)?.text ?? storedText(workspace.record, subject);

  function type(subject: NoteSubject, text: string): void {
    const { caseId } = workspace;
    if (!caseId) return;
    const draft =
      draftOf(subject) ??
      shallowReactive<Draft>({ caseId, subject, text, base: textOf(subject), saving: 0, error: null });
    draft.text = text;
    drafts.set(keyOf(caseId, subject), draft);
    // Not postponed by further typing, so a crash costs half a second at most.
    draft.timer ??= setTimeout(() => save(draft), PAUSE_MS);
  }

  async function save(draft: Draft): Promise<void> {
    clearTimeout(draft.timer);
    draft.timer = undefined;
    const { caseId, subject, text, base } = draft;
    draft.base = text;
    draft.saving++;
    try {
      const record = await call('cases.saveNote', { caseId, subject, base, text });
      openCase.adopt(record);
      draft.error = null;
      if (draft.saving > 1) return;
      draft.base = storedText(record, subject);
      draft.text = mergeNotes(text, draft.text, draft.base);
      if (draft.text !== draft.base) return;
      clearTimeout(draft.timer);
      drafts.delete(keyOf(caseId, subject));
    } catch (error) {
      if (draft.base === text) draft.base = base;
      draft.error = messageOf(error);
      draft.timer ??= setTimeout(() => save(draft), RETRY_MS);
    } finally {
      draft.saving--;
    }
  }

  async function flush(): Promise<void> {
    await Promise.all([...drafts.values()].filter(({ timer }) => timer !== undefined).map(save));
  }

  // The engine finishes the requests that it has been sent before the app quits.
  useEventListener(window, ['beforeunload', 'blur'], flush);
  useEventListener(window, 'beforeunload', (event) => {
    if ([...drafts.values()].some(({ error }) => error)) event.preventDefault();
  });

  return { draftOf, textOf, type, flush };
});
