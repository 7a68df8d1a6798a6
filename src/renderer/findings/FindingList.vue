<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, onMounted, useTemplateRef, watch } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import { formatClock, safeText } from '../../shared/format.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { SeverityChip, TypeChip } from '../ui/index.ts';
import { culpritsOf } from './parties.ts';
import VerdictBadge from './VerdictBadge.vue';

const ROW_HEIGHT = 72;
const ROWS_BY_KEY: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

const { findings } = defineProps<{ findings: Finding[] }>();
const emit = defineEmits<{ move: [rows: number] }>();
const preferences = usePreferences();
const selection = useSelection();
const workspace = useWorkspace();
const scroller = useTemplateRef('scroller');

const virtualizer = useVirtualizer(
  computed(() => ({
    count: findings.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  })),
);
const rows = computed(() =>
  virtualizer.value.getVirtualItems().map(({ index, start }) => ({ index, start, finding: findings[index] })),
);
const position = computed(() => findings.findIndex(({ id }) => id === selection.findingId));
const activeRow = computed(() =>
  rows.value.some(({ index }) => index === position.value) ? `finding-${position.value}` : undefined,
);

function sourceOf(finding: Finding): string {
  const [first, ...others] = culpritsOf(finding, workspace.hostsById);
  return first === undefined ? '' : `${workspace.nameOf(first)}${others.length ? ` +${others.length}` : ''}`;
}

function onKey(event: KeyboardEvent): void {
  if (!(event.key in ROWS_BY_KEY)) return;
  event.preventDefault();
  emit('move', ROWS_BY_KEY[event.key]);
}

const reveal = (): void => virtualizer.value.scrollToIndex(Math.max(position.value, 0));
watch(position, reveal, { flush: 'post' });
onMounted(reveal);
defineExpose({ focus: (): void => scroller.value?.focus() });
</script>

<template>
  <div
    ref="scroller"
    class="finding-list"
    role="listbox"
    aria-label="Findings"
    tabindex="0"
    :aria-activedescendant="activeRow"
    @keydown="onKey"
  >
    <div :style="{ height: `${virtualizer.getTotalSize()}px` }">
      <div
        v-for="{ index, start, finding } in rows"
        :id="`finding-${index}`"
        :key="finding.id"
        class="finding"
        :class="{ dismissed: workspace.isDismissed(finding.id) }"
        role="option"
        :aria-selected="index === position"
        :aria-posinset="index + 1"
        :aria-setsize="findings.length"
        :style="{ top: `${start}px`, height: `${ROW_HEIGHT}px` }"
        @click="selection.selectFinding(finding.id)"
      >
        <TypeChip :type="finding.type" icon-only />
        <strong :title="safeText(finding.title)">{{ safeText(finding.title) }}</strong>
        <span class="second row small muted">
          <SeverityChip :severity="finding.severity" />
          <bdi class="grow truncate">{{ sourceOf(finding) }}</bdi>
          <VerdictBadge v-if="workspace.verdicts.has(finding.id)" :verdict="workspace.verdicts.get(finding.id)!" />
          <span v-else class="number">{{ formatClock(finding.start, preferences.zone) }}</span>
        </span>
      </div>
    </div>
  </div>
</template>

<style scoped>
.finding-list {
  position: relative;
  flex: 1;
  overflow: hidden auto;
  outline: none;
}
.finding {
  position: absolute;
  inset-inline: 0;
  display: grid;
  grid-template: auto 20px / auto minmax(0, 1fr);
  place-content: center stretch;
  align-items: start;
  gap: 2px var(--space-2);
  padding: 0 var(--space-3) 0 var(--space-4);
  border-bottom: 1px solid var(--border);
  cursor: pointer;
  user-select: none;
}
.finding:hover {
  background: var(--hover);
}
.finding[aria-selected='true'] {
  background: var(--selected);
  box-shadow: inset 2px 0 var(--accent);
}
.finding-list:focus-visible [aria-selected='true'] {
  box-shadow: inset 4px 0 var(--accent-text);
}
strong {
  display: -webkit-box;
  overflow: hidden;
  font-weight: 500;
  line-height: 18px;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.dismissed strong {
  color: var(--text-muted);
  font-weight: 400;
}
.second {
  grid-column: 2;
}
@container view (width < 800px) {
  bdi {
    visibility: hidden;
  }
}
</style>
