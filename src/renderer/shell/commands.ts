import { ArrowLeft, ArrowRight, FileOutput, FunnelX, Keyboard, PanelLeft, Search, Undo2, X } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import type { Ref } from 'vue';
import { runCommand, useCommands, type Command } from '../commands/registry.ts';
import { on } from '../ipc.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { toasts, undoToast } from '../ui/toasts.ts';
import { useAvailableViews } from './available-views.ts';

export type Overlay = 'palette' | 'shortcuts' | null;

const MOUSE_BUTTONS: Record<number, string> = { 3: 'back', 4: 'forward' };

/** The commands that hold in every view. */
export function useShellCommands(overlay: Ref<Overlay>, sidebarCollapsed: Ref<boolean>): void {
  const filters = useFilters();
  const navigation = useNavigation();
  const selection = useSelection();
  const workspace = useWorkspace();
  const views = useAvailableViews();

  function general(): Omit<Command, 'group'>[] {
    const undoable = toasts.findLast(({ undo }) => undo);
    // prettier-ignore
    return [
      { id: 'palette', title: 'Command palette', icon: Search, keys: 'mod+k', run: () => (overlay.value = 'palette') },
      { id: 'export', title: 'Export a report', icon: FileOutput, keys: 'mod+e', disabled: !workspace.analysis, run: () => navigation.go('report') },
      { id: 'back', title: 'Back', icon: ArrowLeft, keys: 'mod+[', disabled: !navigation.behind.length, run: navigation.back },
      { id: 'forward', title: 'Forward', icon: ArrowRight, keys: 'mod+]', disabled: !navigation.ahead.length, run: navigation.forward },
      { id: 'undo', title: 'Undo', icon: Undo2, keys: 'mod+z', disabled: !undoable, run: () => undoToast(undoable!) },
      { id: 'clear-filters', title: 'Clear the filters', icon: FunnelX, keys: 'shift+x', disabled: !workspace.analysis, run: filters.clear },
      { id: 'close-inspector', title: 'Close the inspector', icon: X, keys: 'escape', disabled: !selection.hostId, run: () => selection.selectHost(null) },
      { id: 'toggle-sidebar', title: 'Toggle the sidebar', icon: PanelLeft, keys: 'mod+b', run: () => (sidebarCollapsed.value = !sidebarCollapsed.value) },
      { id: 'shortcuts', title: 'Keyboard shortcuts', icon: Keyboard, keys: '?', run: () => (overlay.value = 'shortcuts') },
    ];
  }

  useCommands(() => general().map((command) => ({ ...command, group: 'General' })));
  useCommands(() =>
    views.value.map(({ id, title, icon, key }) => ({
      id,
      title,
      icon,
      group: 'Go to',
      keys: `g ${key}`,
      run: () => navigation.go(id),
    })),
  );
  on('app.menu', runCommand);
  useEventListener(window, 'mouseup', ({ button }) => runCommand(MOUSE_BUTTONS[button]));
}
