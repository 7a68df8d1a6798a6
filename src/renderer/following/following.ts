import { defineStore } from 'pinia';
import { computed, shallowReactive, shallowRef } from 'vue';
import { isAlert } from '../../shared/attack-types.ts';
import type { FindingEvent, FollowingStatus } from '../../shared/following.ts';
import { plural, safeText } from '../../shared/format.ts';
import type { FileHandle } from '../../shared/ipc/files.ts';
import type { FollowingNews } from '../../shared/ipc/following.ts';
import { runJob } from '../ipc.ts';
import { useOpening } from '../opening/opening.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { messageOf, toast } from '../ui/toasts.ts';

const NOTICES_KEPT = 5;
const FINDINGS_KEPT = 5000;

/** The capture that is being followed. It goes on while other views and cases are used. */
export const useFollowing = defineStore('following', () => {
  const navigation = useNavigation();
  const opening = useOpening();
  const workspace = useWorkspace();
  const file = shallowRef<FileHandle | null>(null);
  const running = shallowRef<{ controller: AbortController; ended: Promise<void> } | null>(null);
  const status = shallowRef<FollowingStatus | null>(null);
  const failure = shallowRef<string | null>(null);
  const notices = shallowRef<string[]>([]);
  const isResumed = shallowRef(false);
  const latest = shallowReactive(new Map<string, FindingEvent>());
  /** The case that this capture was last opened in. */
  let caseId: string | null = null;

  /** The newest first, so that rows do not jump as they are updated. */
  const findings = computed(() => [...latest.values()].sort((first, second) => second.since - first.since));
  const alertCount = computed(() => findings.value.filter(isStandingAlert).length);

  function take(news: FollowingNews): void {
    if (news.type === 'status') return void (status.value = news.status);
    if (news.type === 'resumed') isResumed.value = true;
    const fresh: FindingEvent[] = [];
    for (const event of news.events) {
      if (event.event === 'notice') {
        notices.value = [...new Set([...notices.value, event.text])].slice(-NOTICES_KEPT);
        continue;
      }
      if (isStandingAlert(event) && !isStandingAlert(latest.get(event.id))) fresh.push(event);
      latest.delete(event.id);
      latest.set(event.id, event);
      if (latest.size > FINDINGS_KEPT) latest.delete(latest.keys().next().value!);
    }
    if (news.type === 'resumed' || fresh.length === 0 || navigation.view === 'follow') return;
    toast(
      fresh.length === 1
        ? safeText(fresh[0].finding.title)
        : `${plural(fresh.length, 'new alert')} in the followed capture.`,
    );
  }

  async function stop(): Promise<void> {
    running.value?.controller.abort();
    await running.value?.ended;
  }

  async function start(chosen: FileHandle, { fresh = false } = {}): Promise<void> {
    await stop();
    if (chosen !== file.value) caseId = null;
    file.value = chosen;
    status.value = failure.value = null;
    notices.value = [];
    isResumed.value = false;
    latest.clear();
    const controller = new AbortController();
    const ended = runJob('following.run', { file: chosen, fresh }, { signal: controller.signal, onEvent: take })
      .catch((error) => {
        if (!controller.signal.aborted) failure.value = safeText(messageOf(error));
      })
      .finally(() => (running.value = null));
    running.value = { controller, ended };
  }

  /** While it runs the files are changing, so the case holds a summary. Once it has stopped, they can be analysed whole. */
  async function openAsCase(what: 'so far' | 'whole'): Promise<void> {
    const before = workspace.analysisId;
    await (what === 'whole' ? opening.openFiles([file.value!], caseId) : opening.openFollowed(file.value!, caseId));
    caseId = workspace.analysisId === before ? null : workspace.caseId;
  }

  return { file, running, status, failure, notices, isResumed, findings, alertCount, start, stop, openAsCase };
});

const isStandingAlert = (event?: FindingEvent): boolean =>
  !!event && event.event !== 'withdrawn' && isAlert(event.finding);
