import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { toRef } from 'vue';
import type { VerdictKind } from '../../shared/case-terms.ts';
import type { CaseFields, CaseRecord, PinDraft } from '../../shared/cases.ts';
import { call } from '../ipc.ts';
import { attempt } from '../ui/toasts.ts';
import { replaceIfChanged } from './preferences.ts';
import { useWorkspace } from './workspace.ts';

/** Changes to the open case. */
export const useCase = defineStore('case', () => {
  const workspace = useWorkspace();

  /** An answer may come after another case was opened. */
  function adopt(record: CaseRecord): void {
    if (record.case.id === workspace.caseId) replaceIfChanged(toRef(workspace, 'record'), record);
  }

  async function send(request: (caseId: string) => Promise<CaseRecord>): Promise<void> {
    if (workspace.caseId) adopt(await request(workspace.caseId));
  }

  const refresh = (): Promise<void> => send((caseId) => call('cases.read', { caseId }));
  const update = async (caseId: string, changes: Partial<CaseFields>): Promise<void> =>
    adopt(await call('cases.update', { caseId, changes }));
  const setVerdict = (findingId: string, verdict: VerdictKind | null): Promise<void> =>
    send((caseId) => call('cases.setVerdict', { caseId, findingId, verdict }));
  const addPin = (pin: PinDraft): Promise<void> => send((caseId) => call('cases.addPin', { caseId, pin }));
  const removePin = (pinId: string): Promise<void> => send((caseId) => call('cases.removePin', { caseId, pinId }));
  const setTrashed = async (caseId: string, trashed: boolean): Promise<void> =>
    adopt(await call('cases.setTrashed', { caseId, trashed }));

  // The command line may have changed the case meanwhile.
  useEventListener(window, 'focus', () => attempt(refresh));

  return { adopt, refresh, update, setVerdict, addPin, removePin, setTrashed };
});
