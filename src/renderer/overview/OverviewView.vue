<script setup lang="ts">
import { Ellipsis } from '@lucide/vue';
import { computed } from 'vue';
import { formatDuration, formatSpan } from '../../shared/format.ts';
import { menuItems } from '../commands/registry.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiButton, UiMenu, ViewFrame } from '../ui/index.ts';
import FindingsPanel from './FindingsPanel.vue';
import HealthPanel from './HealthPanel.vue';
import ProtocolsPanel from './ProtocolsPanel.vue';
import TalkersPanel from './TalkersPanel.vue';
import TrafficPanel from './TrafficPanel.vue';
import VerdictBanner from './VerdictBanner.vue';

const workspace = useWorkspace();
const preferences = usePreferences();

const period = computed(() => {
  const { firstTime, lastTime } = workspace.analysis?.capture ?? {};
  if (!firstTime || !lastTime) return '';
  const [start, end] = [Date.parse(firstTime) / 1000, Date.parse(lastTime) / 1000];
  return `${formatSpan(start, end, preferences.zone)} · ${formatDuration(end - start)}`;
});
</script>

<template>
  <ViewFrame v-if="workspace.analysis" title="Overview" :hint="period">
    <template #actions>
      <UiMenu :items="menuItems('add-capture', 'analyse-again', 'close-case')">
        <UiButton variant="ghost" :icon="Ellipsis" aria-label="Capture actions" />
      </UiMenu>
    </template>
    <VerdictBanner :analysis="workspace.analysis" />
    <TrafficPanel v-if="workspace.analysis.timeline.packets.length" :analysis="workspace.analysis" />
    <div class="panels">
      <div v-if="workspace.analysis.hosts.length" class="stack">
        <FindingsPanel v-if="workspace.findings.length" />
        <TalkersPanel :hosts="workspace.analysis.hosts" />
      </div>
      <div class="stack">
        <HealthPanel :analysis="workspace.analysis" />
        <ProtocolsPanel v-if="workspace.analysis.protocols.length" :protocols="workspace.analysis.protocols" />
      </div>
    </div>
  </ViewFrame>
</template>

<style scoped>
.panels {
  display: grid;
  gap: var(--space-3);
}
.panels > .stack > :last-child {
  flex: 1;
}
@container view (width > 900px) {
  .panels:has(> :nth-child(2)) {
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  }
}
</style>
