import { addPin, editNote, removePin, setVerdict } from '../../../engine/store/annotations.ts';
import { purgeCase, setTrashed, updateCase } from '../../../engine/store/case-edits.ts';
import { setAsideFolders } from '../../../engine/store/database.ts';
import { listCases, loadOverview, readCase, readLog, withStore, type Store } from '../../../engine/store/index.ts';
import { casesWithHost, searchCases } from '../../../engine/store/search.ts';
import type { CaseRecord } from '../../../shared/cases.ts';
import type { caseChannels } from '../../../shared/ipc/cases.ts';
import { mergeNotes } from '../../../shared/note-text.ts';
import type { Handlers } from '../types.ts';

function changed(caseId: string, edit: (store: Store) => unknown): Promise<CaseRecord> {
  return withStore((store) => {
    edit(store);
    return readCase(store, caseId);
  });
}

export const caseHandlers: Handlers<typeof caseChannels, 'engine'> = {
  'cases.list': (options) => withStore((store) => listCases(store, options)),
  'cases.search': ({ query, ...options }) => withStore((store) => searchCases(store, query, options)),
  'cases.withHost': ({ exceptCaseId, ...host }) => withStore((store) => casesWithHost(store, host, exceptCaseId)),
  'cases.read': ({ caseId }) => withStore((store) => readCase(store, caseId)),
  'cases.analysis': ({ caseId, analysisId }) =>
    withStore((store) => JSON.stringify(loadOverview(store, caseId, analysisId))),
  'cases.log': ({ caseId }) => withStore((store) => readLog(store, caseId)),
  'cases.update': ({ caseId, changes }) => changed(caseId, (store) => updateCase(store, caseId, changes)),
  'cases.setVerdict': ({ caseId, findingId, verdict }) =>
    changed(caseId, (store) => setVerdict(store, caseId, findingId, verdict)),
  'cases.saveNote': ({ caseId, subject, base, text }) =>
    changed(caseId, (store) => editNote(store, caseId, subject, (stored) => mergeNotes(base, text, stored))),
  'cases.addPin': ({ caseId, pin }) => changed(caseId, (store) => addPin(store, caseId, pin)),
  'cases.removePin': ({ caseId, pinId }) => changed(caseId, (store) => removePin(store, caseId, pinId)),
  'cases.setTrashed': ({ caseId, trashed }) => changed(caseId, (store) => setTrashed(store, caseId, trashed)),
  'cases.purge': ({ caseId }) => withStore((store) => purgeCase(store, caseId)),
  'cases.setAside': setAsideFolders,
};
