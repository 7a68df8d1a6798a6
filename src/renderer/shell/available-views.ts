import { computed, type ComputedRef } from 'vue';
import { useWorkspace } from '../stores/workspace.ts';
import { VIEWS, type View } from '../views.ts';

export const belongsToCase = (view: View): boolean => view.group !== 'home' && view.group !== 'library';

export function useAvailableViews(): ComputedRef<View[]> {
  const workspace = useWorkspace();
  return computed(() => {
    const { analysis, record } = workspace;
    return VIEWS.filter((view) => {
      if (analysis) return view.when?.(analysis) ?? true;
      return view.id === 'case' ? record !== null : !belongsToCase(view);
    });
  });
}
