import { useTimeoutFn } from '@vueuse/core';
import { onMounted, watch } from 'vue';
import { analysisRef, baseCriteria } from '../explore/criteria.ts';
import { call } from '../ipc.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { loadInspector, VIEWS } from '../views.ts';

/** Long enough for the recent cases, and for the overview, to be drawn first. */
const AFTER_LAUNCH_MS = 800;
const AFTER_OPENING_MS = 300;

/** The first canvas of each kind waits for the graphics process. */
async function startGraphics(): Promise<void> {
  document.createElement('canvas').getContext('2d')!.fillText('0', 0, 10);
  (await import('../graph/stage.ts')).prepareGraph();
}

async function prepareResult(): Promise<void> {
  await call('explore.prepare', { ...analysisRef(), criteria: baseCriteria() });
  await (await import('../graph/use-graph.ts')).preloadGraph();
}

/** Does ahead of time what would make the first visit to a view slow. */
export function usePreparedViews(): void {
  const workspace = useWorkspace();

  // Start needs none of the other views; they load while the first capture is read, or the user chooses one.
  onMounted(() => {
    for (const step of [...VIEWS.map(({ load }) => load), loadInspector]) requestIdleCallback(() => step());
  });

  useTimeoutFn(startGraphics, AFTER_LAUNCH_MS);

  const { start } = useTimeoutFn(
    () => {
      if (!workspace.analysis) return;
      // The view that needs the result will say why it cannot be read.
      prepareResult().catch(() => {});
    },
    AFTER_OPENING_MS,
    { immediate: false },
  );
  watch(
    () => workspace.analysisId,
    () => start(),
  );
}
