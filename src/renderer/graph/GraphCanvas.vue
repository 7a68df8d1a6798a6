<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import { computed, onBeforeUnmount, onMounted, shallowRef, useTemplateRef, watch } from 'vue';
import type { GraphNode, GraphView } from '../../shared/graph-view.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { UiMenu } from '../ui/index.ts';
import GraphTooltip from './GraphTooltip.vue';
import type { Point } from './layout.ts';
import { nodeActions } from './node-actions.ts';
import type { Positions } from './placer.ts';
import type { Scene, Target } from './scene.ts';
import { sharedScene } from './stage.ts';
import { useGraphState } from './state.ts';
import type { Style } from './styling.ts';

const { view, positions, look } = defineProps<{ view: GraphView; positions: Positions; look: Style }>();
const emit = defineEmits<{ lost: [] }>();
const state = useGraphState();
const selection = useSelection();
const navigation = useNavigation();
const stage = useTemplateRef('stage');
const hover = shallowRef<(Target & Point) | null>(null);
const menu = shallowRef<({ node: GraphNode } & Point) | null>(null);
const scene = sharedScene();

const nodeOf = (id: string): GraphNode => view.nodes.find((node) => node.id === id)!;
const hovered = computed(() => (hover.value?.kind === 'node' ? hover.value.id : null));
const style = computed(() => ({ ...look, hovered: hovered.value }));

function click(target: Target | null): void {
  if (target?.kind === 'edge') {
    const [finding] = view.edges.find(({ id }) => id === target.id)?.findings ?? [];
    if (finding) navigation.go('graph', { kind: 'finding', id: finding });
  } else if (!target || nodeOf(target.id).host) {
    selection.selectHost(target?.id ?? null);
  }
}

function show(): void {
  hover.value = null;
  scene.show(view, positions, style.value);
}

onMounted(() => {
  scene.attach(stage.value!, {
    hover: (target, { x, y }) => (hover.value = target && { ...target, x, y }),
    click,
    doubleClick: (id) => state.unfold(nodeOf(id)),
    menu: (id, { x, y }) => (menu.value = { node: nodeOf(id), x, y }),
    drop: (id, position) => state.change({ pinned: { ...state.choices.pinned, [id]: position } }),
    lost: () => emit('lost'),
  });
  show();
});
onBeforeUnmount(() => scene.detach());

watch([() => view, () => look.pinned, style], ([, pinned], [earlierView, earlierPinned]) => {
  if (view !== earlierView || pinned !== earlierPinned) show();
  else scene.restyle(style.value);
});
watch(
  () => selection.hostId,
  (id) => id && scene.bringIntoView(id),
);
useResizeObserver(stage, () => scene.fitsStage() || show());

defineExpose({ scene: (): Scene => scene });
</script>

<template>
  <div class="graph-canvas" :class="{ pointing: hover }" @contextmenu.prevent>
    <div
      ref="stage"
      class="layer"
      role="img"
      :aria-label="`Graph of ${view.nodes.length} nodes. Press T for the same as a table.`"
    />
    <GraphTooltip v-if="hover && !menu" :view="view" :target="hover" :stage="stage!" />
    <UiMenu
      v-if="menu"
      open
      align="start"
      :items="nodeActions(menu.node).map((action) => ({ ...action, label: action.title }))"
      @update:open="menu = null"
    >
      <button
        type="button"
        class="anchor"
        aria-label="Node actions"
        :style="{ left: `${menu.x}px`, top: `${menu.y}px` }"
      />
    </UiMenu>
  </div>
</template>

<style scoped>
.graph-canvas {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden;
  cursor: grab;
}
.pointing {
  cursor: pointer;
}
.layer,
.layer > :deep(*) {
  position: absolute;
  width: 100%;
  height: 100%;
}
:deep(.marks) {
  pointer-events: none;
}
.anchor {
  position: absolute;
}
</style>
