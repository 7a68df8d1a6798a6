<script setup lang="ts">
import { Download, FileCode, Image, Maximize, Minus, Plus, RotateCcw, SearchX, Table, Waypoints } from '@lucide/vue';
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import { formatCount, plural } from '../../shared/format.ts';
import PinButton from '../cases/PinButton.vue';
import { usePins } from '../cases/pins.ts';
import { menuItems, runCommand, useCommands } from '../commands/registry.ts';
import { useFilterText } from '../explore/criteria.ts';
import { call } from '../ipc.ts';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { countHint } from '../tables/count-hint.ts';
import {
  attempt,
  EmptyState,
  ErrorState,
  LoadingState,
  toast,
  UiButton,
  UiIconButton,
  UiMenu,
  UiNotice,
  ViewFrame,
} from '../ui/index.ts';
import { colouringOf, readPalette } from './appearance.ts';
import GraphCanvas from './GraphCanvas.vue';
import GraphLegend from './GraphLegend.vue';
import GraphOptions from './GraphOptions.vue';
import GraphTable from './GraphTable.vue';
import GraphTimeline from './GraphTimeline.vue';
import HostSearch from './HostSearch.vue';
import { nodeActions } from './node-actions.ts';
import { hasWebGl } from './stage.ts';
import { readChoices, useGraphState } from './state.ts';
import { styleGraph, type Style } from './styling.ts';
import { useGraph } from './use-graph.ts';

/** The stage, in square pixels, for which a GEXF file's nodes are sized. */
const GEXF_AREA = 1900 * 1000;

const workspace = useWorkspace();
const preferences = usePreferences();
const selection = useSelection();
const filters = useFilters();
const state = useGraphState();
const canvas = useTemplateRef('canvas');

const pinned = usePins().takeState();
if (pinned) state.change(readChoices(pinned));
const { text, settled } = useFilterText('graph', pinned);
const { shown, problem, error, loading } = useGraph(settled);
const canDraw = ref(hasWebGl());

const palette = shallowRef(readPalette(preferences.theme));
watch(
  () => preferences.theme,
  (theme) => (palette.value = readPalette(theme)),
  { flush: 'post' },
);

const look = computed((): Style | null => {
  if (!shown.value || !workspace.analysis) return null;
  const colouring = colouringOf(
    state.choices.colourBy,
    shown.value.view,
    workspace.analysis.model.threshold,
    palette.value,
  );
  return {
    palette: palette.value,
    colouring,
    selected: selection.hostId,
    hovered: null,
    window: filters.time,
    pinned: state.choices.pinned,
  };
});

const hint = computed(() => {
  if (!shown.value) return '';
  const { nodes, hosts, omittedEdges } = shown.value.view;
  const folded = hosts - nodes.filter(({ host }) => host).length;
  const parts = [
    countHint(hosts, workspace.analysis?.totals.hosts ?? 0, 'host'),
    folded && `${formatCount(folded)} in groups`,
    omittedEdges && `${plural(omittedEdges, 'light link')} left out`,
  ];
  return parts.filter(Boolean).join(' · ');
});

const isChanged = computed(() => {
  const { opened, expanded, revealed, pinned: dragged } = state.choices;
  return [opened, expanded, revealed, Object.keys(dragged)].some((list) => list.length);
});

function clearFilters(): void {
  text.value = '';
  state.change({ minScore: 0 });
  filters.clear();
}

async function save(extension: string, content: string | Uint8Array<ArrayBuffer>): Promise<void> {
  const name = extension.toUpperCase();
  const file = await call('files.save', {
    title: `Export the graph as ${name}`,
    defaultName: `graph.${extension}`,
    filters: [{ name, extensions: [extension] }],
  });
  if (!file) return;
  await call('files.write', { file, content });
  toast(`Saved ${file.name}`);
}

async function savePng(): Promise<void> {
  const picture = await canvas.value!.scene().picture().convertToBlob();
  await save('png', new Uint8Array(await picture.arrayBuffer()));
}

async function saveGexf(): Promise<void> {
  const { toGexf } = await import('./gexf.ts');
  const { view, positions } = shown.value!;
  const placed = new Map([...positions, ...Object.entries(state.choices.pinned)]);
  await save('gexf', toGexf(view, placed, styleGraph(view, { ...look.value!, selected: null }, GEXF_AREA)));
}

useCommands(() => {
  const selected = shown.value?.view.nodes.find(({ id }) => id === selection.hostId);
  const disabled = !canvas.value;
  // prettier-ignore
  const commands = [
    { id: 'graph-table', title: state.asTable ? 'Show as a graph' : 'Show as a table', icon: Table, keys: 't', disabled: !canDraw.value, run: () => (state.asTable = !state.asTable) },
    { id: 'graph-rows', title: 'Move through the rows', keys: 'arrowdown', disabled: !disabled, run: () => document.querySelector<HTMLElement>('main [role=grid]')?.focus() },
    { id: 'graph-zoom-in', title: 'Zoom in', icon: Plus, keys: '=', disabled, run: () => canvas.value!.scene().zoom(1.5) },
    { id: 'graph-zoom-out', title: 'Zoom out', icon: Minus, keys: '-', disabled, run: () => canvas.value!.scene().zoom(1 / 1.5) },
    { id: 'graph-fit', title: 'Fit the graph to the window', icon: Maximize, keys: '0', disabled, run: () => canvas.value!.scene().fit() },
    { id: 'graph-reset', title: 'Close groups and unpin nodes', icon: RotateCcw, keys: 'shift+r', disabled: !isChanged.value, run: state.reset },
    { id: 'graph-png', title: 'Export the graph as PNG', icon: Image, disabled, run: savePng },
    { id: 'graph-gexf', title: 'Export the graph as GEXF', icon: FileCode, disabled: !shown.value, run: saveGexf },
  ];
  return [...commands.map((command) => ({ ...command, group: 'Graph' })), ...(selected ? nodeActions(selected) : [])];
});
</script>

<template>
  <ViewFrame v-if="workspace.analysis" title="Graph" :hint="hint" fill>
    <template #actions>
      <HostSearch />
      <GraphOptions v-model:filter="text" :analysis="workspace.analysis" :problem="problem" />
      <UiIconButton
        v-if="canDraw"
        :icon="state.asTable ? Waypoints : Table"
        :label="state.asTable ? 'Show as a graph' : 'Show as a table'"
        keys="t"
        @click="runCommand('graph-table')"
      />
      <UiMenu :items="menuItems('graph-png', 'graph-gexf')"
        ><UiButton variant="ghost" :icon="Download" aria-label="Export"
      /></UiMenu>
      <PinButton title="Graph" :state="{ ...state.choices, filter: text }" />
    </template>
    <UiNotice v-if="!canDraw" tone="warning" class="notice">
      WebGL is not available, so the graph is shown as a table. Software rendering needs no graphics card; the app
      restarts to use it.
      <template #actions
        ><UiButton small @click="attempt(() => call('app.useSoftwareRendering', true))"
          >Use software rendering</UiButton
        ></template
      >
    </UiNotice>
    <UiNotice v-if="shown?.view.full" class="notice"
      >The graph is full. Close a group or filter it to see more; the Hosts table lists them all.</UiNotice
    >
    <div class="stage" :aria-busy="loading || text !== settled">
      <ErrorState v-if="error" title="The graph cannot be shown" :error="error" />
      <LoadingState v-else-if="!shown && loading" text="Laying out the graph" />
      <EmptyState
        v-else-if="!shown?.view.nodes.length || !look"
        :icon="SearchX"
        :title="workspace.analysis.totals.hosts ? 'No hosts match' : 'This capture has no hosts'"
      >
        <UiButton v-if="workspace.analysis.totals.hosts" @click="clearFilters">Clear all filters</UiButton>
      </EmptyState>
      <GraphTable v-else-if="state.asTable || !canDraw" :view="shown.view" />
      <template v-else>
        <GraphCanvas ref="canvas" v-bind="shown" :look="look" @lost="canDraw = false" />
        <div class="foot row">
          <GraphLegend class="grow" :view="shown.view" :look="look" />
          <UiButton v-if="isChanged" variant="ghost" small :icon="RotateCcw" @click="state.reset">Reset</UiButton>
          <UiIconButton small :icon="Minus" label="Zoom out" keys="-" @click="runCommand('graph-zoom-out')" />
          <UiIconButton small :icon="Plus" label="Zoom in" keys="=" @click="runCommand('graph-zoom-in')" />
          <UiIconButton small :icon="Maximize" label="Fit to the window" keys="0" @click="runCommand('graph-fit')" />
        </div>
      </template>
    </div>
    <GraphTimeline v-if="workspace.analysis.timeline.packets.length" :analysis="workspace.analysis" />
  </ViewFrame>
</template>

<style scoped>
.stage {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
.notice {
  flex: none;
  margin: var(--space-2) var(--space-3);
}
.foot {
  align-items: flex-end;
  gap: 2px;
  padding: 0 var(--space-3) var(--space-1) var(--space-4);
}
</style>
