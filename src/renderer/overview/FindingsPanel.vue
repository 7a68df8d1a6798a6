<script setup lang="ts">
import { computed } from 'vue';
import { SEVERITIES, type Severity } from '../../shared/attack-types.ts';
import { formatClock, formatCount, safeText } from '../../shared/format.ts';
import { useFindingList } from '../findings/finding-list.ts';
import VerdictBadge from '../findings/VerdictBadge.vue';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { SeverityChip, TypeChip, UiButton, UiPanel } from '../ui/index.ts';

const SHOWN = 6;

const filters = useFilters();
const list = useFindingList();
const navigation = useNavigation();
const preferences = usePreferences();
const workspace = useWorkspace();

const bySeverity = computed(() => Object.groupBy(filters.findings, (finding) => finding.severity));
const hint = computed(() => (workspace.hidden.length ? `${formatCount(workspace.hidden.length)} more hidden` : ''));

function showList(severity: Severity | null): void {
  list.reset();
  list.severity = severity;
  navigation.go('findings');
}
</script>

<template>
  <UiPanel title="Findings" :hint="hint">
    <template #actions>
      <UiButton v-if="filters.findings.length > SHOWN" small variant="ghost" @click="showList(null)"
        >Show all {{ formatCount(filters.findings.length) }}</UiButton
      >
    </template>
    <div class="severities" role="group" aria-label="Findings by severity">
      <button
        v-for="severity in SEVERITIES.toReversed()"
        :key="severity"
        type="button"
        class="row"
        :disabled="!bySeverity[severity]"
        @click="showList(severity)"
      >
        <SeverityChip :severity="severity" />
        <strong class="number">{{ formatCount(bySeverity[severity]?.length ?? 0) }}</strong>
      </button>
    </div>
    <ul class="findings">
      <li v-for="finding in filters.findings.slice(0, SHOWN)" :key="finding.id">
        <button type="button" class="row" @click="navigation.showFinding(finding.id)">
          <SeverityChip :severity="finding.severity" icon-only />
          <TypeChip :type="finding.type" icon-only />
          <span class="title grow">{{ safeText(finding.title) }}</span>
          <VerdictBadge v-if="workspace.verdicts.has(finding.id)" :verdict="workspace.verdicts.get(finding.id)!" />
          <span class="muted small number">{{ formatClock(finding.start, preferences.zone) }}</span>
        </button>
      </li>
    </ul>
    <p v-if="!filters.findings.length" class="none muted">No finding matches the filters.</p>
  </UiPanel>
</template>

<style scoped>
.severities {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(104px, 1fr));
  gap: 6px;
}
.severities button {
  justify-content: space-between;
  gap: var(--space-1);
  height: 34px;
  padding: 0 var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.severities button:disabled > * {
  color: var(--text-faint) !important;
  font-weight: 450;
}
.findings {
  margin: var(--space-2) calc(-1 * var(--space-2)) 0;
}
.findings button {
  width: 100%;
  padding: 5px var(--space-2);
  border-radius: var(--radius);
}
button:hover:enabled {
  background: var(--hover);
}
.title {
  overflow-wrap: anywhere;
}
.none {
  padding: var(--space-4);
  text-align: center;
}
</style>
