<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core';
import { TooltipProvider } from 'reka-ui';
import { computed, defineAsyncComponent } from 'vue';
import { useShortcuts } from '../commands/shortcuts.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { LoadingState, ToastList } from '../ui/index.ts';
import { loadInspector, VIEWS } from '../views.ts';
import AppHeader from './AppHeader.vue';
import AppSidebar from './AppSidebar.vue';
import { useAvailableViews } from './available-views.ts';
import FaultBoundary from './FaultBoundary.vue';
import StatusBar from './StatusBar.vue';
import { useTheme } from './theme.ts';

const components = new Map(
  VIEWS.map(({ id, load }) => [id, defineAsyncComponent({ loader: load, loadingComponent: LoadingState })]),
);
const Inspector = loadInspector && defineAsyncComponent(loadInspector);

const navigation = useNavigation();
const selection = useSelection();
const workspace = useWorkspace();
const views = useAvailableViews();
const view = computed(() => views.value.find(({ id }) => id === navigation.view) ?? views.value[0]);
const sidebarCollapsed = useLocalStorage('sidebar-collapsed', false);

useTheme();
useShortcuts();
</script>

<template>
  <TooltipProvider :delay-duration="500" disable-hoverable-content ignore-non-keyboard-focus>
    <div class="shell">
      <AppHeader :view="view" />
      <div class="middle">
        <AppSidebar :collapsed="sidebarCollapsed" />
        <main class="sheet grow">
          <FaultBoundary :key="`${view.id} ${workspace.analysisId}`"
            ><component :is="components.get(view.id)"
          /></FaultBoundary>
        </main>
        <aside v-if="Inspector && selection.hostId && workspace.analysis" class="sheet" aria-label="Inspector">
          <FaultBoundary :key="selection.hostId"><Inspector :host-id="selection.hostId" /></FaultBoundary>
        </aside>
      </div>
      <StatusBar />
    </div>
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
aside {
  flex: none;
  width: clamp(340px, 23vw, 440px);
  margin-left: var(--space-2);
}
</style>
