<script setup lang="ts">
import { computed } from 'vue';
import { capitalise, formatBytes, plural, safeText } from '../../shared/format.ts';
import type { GraphView } from '../../shared/graph-view.ts';
import { KIND_LABELS } from '../explore/host-look.ts';
import HostLabel from '../explore/HostLabel.vue';
import HostStanding from '../explore/HostStanding.vue';
import { useWorkspace } from '../stores/workspace.ts';
import { TypeChip } from '../ui/index.ts';
import type { Point } from './layout.ts';
import type { Target } from './scene.ts';

const GAP = 22;

const { view, target, stage } = defineProps<{ view: GraphView; target: Target & Point; stage: HTMLElement }>();
const workspace = useWorkspace();
const node = computed(() => view.nodes.find(({ id }) => target.kind === 'node' && id === target.id));
const edge = computed(() => view.edges.find(({ id }) => target.kind === 'edge' && id === target.id));
const findings = computed(() => edge.value?.findings.flatMap((id) => workspace.findingsById.get(id) ?? []).slice(0, 4));
const labelOf = (id: string): string | undefined => view.nodes.find((other) => other.id === id)?.label;

const place = computed(() => {
  const { clientWidth: width, clientHeight: height } = stage;
  return {
    ...(target.x > width / 2 ? { right: `${width - target.x + GAP}px` } : { left: `${target.x + GAP}px` }),
    ...(target.y > height / 2 ? { bottom: `${height - target.y}px` } : { top: `${target.y}px` }),
  };
});
</script>

<template>
  <div v-if="node || edge" class="tooltip floating small" role="tooltip" :style="place">
    <template v-if="node?.host">
      <strong><HostLabel :host="node.host" with-address /></strong>
      <span class="muted">
        {{ node.host.role ? capitalise(node.host.role) : KIND_LABELS[node.host.kind] }} ·
        {{ plural(node.host.peers, 'peer') }} · {{ formatBytes(node.bytes) }}
        <template v-if="node.host.judged">· score {{ node.score.toFixed(1) }}</template>
      </span>
      <HostStanding
        v-if="node.host.flagged || node.host.attacks.length || node.host.suffers.length"
        :host="node.host"
      />
      <span class="muted">Double-click for its neighbours, right-click for more</span>
    </template>
    <template v-else-if="node">
      <strong>{{ node.label }}</strong>
      <span class="muted">{{ formatBytes(node.bytes) }} · none of them flagged</span>
      <span class="muted">Double-click to open</span>
    </template>
    <template v-else-if="edge">
      <strong class="truncate"
        ><bdi>{{ labelOf(edge.source) }}</bdi> → <bdi>{{ labelOf(edge.target) }}</bdi></strong
      >
      <span v-if="edge.flows" class="muted">{{ plural(edge.flows, 'flow') }} · {{ formatBytes(edge.bytes) }}</span>
      <span v-for="finding in findings" :key="finding.id" class="row">
        <TypeChip :type="finding.type" icon-only /><bdi class="truncate">{{ safeText(finding.title) }}</bdi>
      </span>
      <span v-if="edge.findings.length" class="muted">Click to show this finding alone</span>
    </template>
  </div>
</template>

<style scoped>
.tooltip {
  position: absolute;
  display: grid;
  gap: var(--space-1);
  max-width: min(380px, 46%);
  padding: var(--space-2) var(--space-3);
  pointer-events: none;
}
</style>
