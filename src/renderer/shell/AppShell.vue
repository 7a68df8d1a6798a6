<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core';
import { TooltipProvider } from 'reka-ui';
import { computed, defineAsyncComponent, ref } from 'vue';
import CommandPalette from '../commands/CommandPalette.vue';
import ShortcutHelp from '../commands/ShortcutHelp.vue';
import { useShortcuts } from '../commands/shortcuts.ts';
import { useFollowingCommands } from '../following/commands.ts';
import { useOpeningCommands } from '../opening/commands.ts';
import DropTarget from '../opening/DropTarget.vue';
import OpeningStatus from '../opening/OpeningStatus.vue';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt, LoadingState, ToastList } from '../ui/index.ts';
import { loadInspector, VIEWS } from '../views.ts';
import AppHeader from './AppHeader.vue';
import AppSidebar from './AppSidebar.vue';
import { belongsToCase, useAvailableViews } from './available-views.ts';
import { useShellCommands, type Overlay } from './commands.ts';
import FaultBoundary from './FaultBoundary.vue';
import { usePreparedViews } from './prepare-views.ts';
import StatusBar from './StatusBar.vue';
import { useTheme } from './theme.ts';

const components = new Map(
  VIEWS.map(({ id, load }) => [id, defineAsyncComponent({ loader: load, loadingComponent: LoadingState })]),
);
const Inspector = defineAsyncComponent(loadInspector);

const navigation = useNavigation();
const selection = useSelection();
const workspace = useWorkspace();
const views = useAvailableViews();
const view = computed(() => views.value.find(({ id }) => id === navigation.view) ?? views.value[0]);
/** A view of the case starts afresh with each analysis. */
const viewKey = computed(() => `${view.value.id} ${belongsToCase(view.value) && workspace.analysisId}`);
const sidebarCollapsed = useLocalStorage('sidebar-collapsed', false);

const overlay = ref<Overlay>(null);

useShellCommands(overlay, sidebarCollapsed);
useOpeningCommands();
useFollowingCommands();
useTheme();
void attempt(usePreferences().load);
useShortcuts();
usePreparedViews();
</script>

<template>
  <TooltipProvider :delay-duration="500" disable-hoverable-content ignore-non-keyboard-focus>
    <div class="shell">
      <AppHeader :view="view" />
      <div class="middle">
        <AppSidebar :collapsed="sidebarCollapsed" />
        <main class="sheet grow">
          <FaultBoundary :key="viewKey"><component :is="components.get(view.id)" /></FaultBoundary>
        </main>
        <aside v-if="selection.hostId && workspace.analysis" class="sheet" aria-label="Inspector">
          <FaultBoundary :key="selection.hostId"><Inspector :host-id="selection.hostId" /></FaultBoundary>
        </aside>
      </div>
      <StatusBar />
    </div>
    <OpeningStatus v-if="view.id !== 'start'" class="opening floating" />
    <CommandPalette v-if="overlay === 'palette'" @close="overlay = null" />
    <ShortcutHelp v-if="overlay === 'shortcuts'" @close="overlay = null" />
    <DropTarget />
    <ToastList />
  </TooltipProvider>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  height: 100%;
}
.middle {
  display: flex;
  padding-right: var(--space-2);
}
.sheet {
  position: relative;
  display: flex;
  flex-direction: column;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
  background: var(--surface);
}
.opening {
  position: fixed;
  right: var(--space-5);
  bottom: 42px;
  width: 440px;
  padding: var(--space-4);
}
aside {
  flex: none;
  width: clamp(340px, 23vw, 440px);
  margin-left: var(--space-2);
}
</style>
