<script setup lang="ts">
import { computed } from 'vue';
import { safeText } from '../../shared/format.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { SeverityChip, TypeChip } from '../ui/index.ts';
import InspectorSection from './InspectorSection.vue';

const { hostId } = defineProps<{ hostId: string }>();
const workspace = useWorkspace();
const navigation = useNavigation();

const lists = computed(() =>
  [
    { title: 'Source of', findings: workspace.findings.filter(({ sources }) => sources.includes(hostId)) },
    { title: 'Target of', findings: workspace.findings.filter(({ targets }) => targets.includes(hostId)) },
  ].filter(({ findings }) => findings.length),
);
</script>

<template>
  <InspectorSection v-for="{ title, findings } in lists" :key="title" :title="title">
    <ul class="findings">
      <li v-for="finding in findings" :key="finding.id">
        <button
          type="button"
          class="inspector-line row"
          :title="safeText(finding.title)"
          @click="navigation.showFinding(finding.id)"
        >
          <TypeChip :type="finding.type" icon-only />
          <bdi class="title grow">{{ safeText(finding.title) }}</bdi>
          <SeverityChip :severity="finding.severity" icon-only />
        </button>
      </li>
    </ul>
  </InspectorSection>
</template>

<style scoped>
.findings button {
  height: auto;
  padding-block: var(--space-1);
}
.title {
  display: -webkit-box;
  overflow: hidden;
  line-height: 18px;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>
