import { computed, type ComputedRef } from 'vue';
import { useWorkspace } from '../stores/workspace.ts';
import { VIEWS, type View } from '../views.ts';

export const needsAnalysis = (view: View): boolean => view.group !== 'home' && view.group !== 'library';

export function useAvailableViews(): ComputedRef<View[]> {
  const workspace = useWorkspace();
  return computed(() => {
    const { analysis } = workspace;
    return VIEWS.filter((view) => (analysis ? (view.when?.(analysis) ?? true) : !needsAnalysis(view)));
  });
}
