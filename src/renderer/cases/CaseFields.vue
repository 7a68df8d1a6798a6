<script setup lang="ts">
import { SEVERITIES } from '../../shared/attack-types.ts';
import { CASE_STATUSES, MAX_LINE_LENGTH, splitTags, TLP_LABELS } from '../../shared/case-terms.ts';
import type { Case, CaseFields } from '../../shared/cases.ts';
import { capitalise, formatTime } from '../../shared/format.ts';
import { useCase } from '../stores/case.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, UiPanel, UiSelect } from '../ui/index.ts';
import SavedInput from '../ui/SavedInput.vue';

const labelled = <Value extends string>(value: Value): { value: Value; label: string } => ({
  value,
  label: capitalise(value),
});
const STATUS_OPTIONS = CASE_STATUSES.map(labelled);
const SEVERITY_OPTIONS = [{ value: null, label: 'As the worst finding' }, ...SEVERITIES.toReversed().map(labelled)];
const TLP_OPTIONS = TLP_LABELS.map((value) => ({ value, label: `TLP:${value.toUpperCase()}` }));

const { fields } = defineProps<{ fields: Case }>();
const preferences = usePreferences();
const openCase = useCase();
const update = (changes: Partial<CaseFields>): Promise<void> => openCase.update(fields.id, changes);
const choose = (changes: Partial<CaseFields>): Promise<void> => attempt(() => update(changes));

async function rename(title: string): Promise<void> {
  if (!title.trim()) throw new Error('A case needs a title.');
  await update({ title });
}
</script>

<template>
  <UiPanel title="Details">
    <div class="fields">
      <label for="case-title">Title</label>
      <SavedInput id="case-title" :value="fields.title" :maxlength="MAX_LINE_LENGTH" :save="rename" />
      <label for="case-status">Status</label>
      <UiSelect
        id="case-status"
        :model-value="fields.status"
        :options="STATUS_OPTIONS"
        @update:model-value="(status) => choose({ status })"
      />
      <label for="case-severity">Severity</label>
      <UiSelect
        id="case-severity"
        :model-value="fields.severity"
        :options="SEVERITY_OPTIONS"
        @update:model-value="(severity) => choose({ severity })"
      />
      <label for="case-assignee">Assignee</label>
      <SavedInput
        id="case-assignee"
        :value="fields.assignee"
        :maxlength="MAX_LINE_LENGTH"
        placeholder="Nobody"
        :save="(assignee) => update({ assignee })"
      />
      <label for="case-ticket">Ticket</label>
      <SavedInput
        id="case-ticket"
        :value="fields.ticket"
        :maxlength="MAX_LINE_LENGTH"
        placeholder="Such as SEC-142"
        :save="(ticket) => update({ ticket })"
      />
      <label for="case-tags">Tags</label>
      <SavedInput
        id="case-tags"
        :value="fields.tags.join(', ')"
        placeholder="Separated by commas"
        :save="(text) => update({ tags: splitTags(text) })"
      />
      <label for="case-tlp">Sharing</label>
      <UiSelect
        id="case-tlp"
        :model-value="fields.tlp"
        :options="TLP_OPTIONS"
        @update:model-value="(tlp) => choose({ tlp })"
      />
      <span class="muted">Created</span>
      <span>{{ formatTime(fields.createdAt, preferences.zone) }}</span>
    </div>
  </UiPanel>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  align-items: baseline;
  gap: var(--space-2) var(--space-3);
}
label {
  color: var(--text-muted);
}
</style>
