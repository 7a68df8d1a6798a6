<script setup lang="ts">
import { Trash2, Upload } from '@lucide/vue';
import { computed, onMounted } from 'vue';
import { VERDICT_LABELS, VERDICTS } from '../../shared/case-terms.ts';
import { formatCount } from '../../shared/format.ts';
import { useCommands } from '../commands/registry.ts';
import { useCase } from '../stores/case.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt, UiButton, UiIconButton, UiNotice, UiPanel, ViewFrame } from '../ui/index.ts';
import { exportCase } from './archives.ts';
import CaseAnalyses from './CaseAnalyses.vue';
import CaseFields from './CaseFields.vue';
import CaseLog from './CaseLog.vue';
import CaseNotes from './CaseNotes.vue';
import CasePins from './CasePins.vue';

const workspace = useWorkspace();
const openCase = useCase();
const record = computed(() => workspace.record);

const triage = computed(() => {
  const given = workspace.findings.map(({ id }) => workspace.verdicts.get(id));
  const count = (wanted?: string): number => given.filter((verdict) => verdict === wanted).length;
  return {
    'No verdict yet': count(),
    ...Object.fromEntries(VERDICTS.map((verdict) => [VERDICT_LABELS[verdict], count(verdict)])),
    Hidden: workspace.hidden.length,
  };
});

async function exportThis(): Promise<void> {
  await exportCase(record.value!.case);
  await openCase.refresh();
}

const setTrashed = (trashed: boolean): Promise<void> => attempt(() => openCase.setTrashed(workspace.caseId!, trashed));

// Reports and safelist changes add to the log without passing through the open record.
onMounted(() => attempt(openCase.refresh));
useCommands(() => [{ id: 'export-case', title: 'Export this case…', group: 'Case', icon: Upload, run: exportThis }]);
</script>

<template>
  <ViewFrame v-if="record" title="Case">
    <template #actions>
      <UiButton :icon="Upload" @click="attempt(exportThis)">Export…</UiButton>
      <UiIconButton
        v-if="record.case.trashedAt === null"
        :icon="Trash2"
        label="Move to the trash"
        @click="setTrashed(true)"
      />
    </template>
    <UiNotice v-if="record.case.trashedAt !== null" tone="warning">
      This case is in the trash.
      <template #actions><UiButton small @click="setTrashed(false)">Take it out</UiButton></template>
    </UiNotice>
    <div :key="record.case.id" class="columns">
      <div class="stack">
        <CaseNotes :notes="record.notes" />
        <CaseAnalyses :case-id="record.case.id" :analyses="record.analyses" />
        <CaseLog :fields="record.case" />
      </div>
      <div class="side stack">
        <CaseFields :fields="record.case" />
        <UiPanel v-if="workspace.stored?.findings.length" title="Findings">
          <dl class="facts">
            <template v-for="(count, label) in triage" :key="label">
              <dt>{{ label }}</dt>
              <dd class="number">{{ formatCount(count) }}</dd>
            </template>
          </dl>
        </UiPanel>
        <CasePins :pins="record.pins" />
      </div>
    </div>
  </ViewFrame>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) clamp(290px, 28%, 400px);
  align-items: start;
  gap: var(--space-3);
}
@container view (width < 780px) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
