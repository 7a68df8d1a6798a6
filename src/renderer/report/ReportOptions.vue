<script setup lang="ts">
import { computed } from 'vue';
import { safeText } from '../../shared/format.ts';
import {
  FORMAT_NAMES,
  REPORT_FORMATS,
  REPORT_SECTIONS,
  SECTION_NAMES,
  type ReportSection,
} from '../../shared/report.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiField, UiSegmented, UiSelect, UiSwitch } from '../ui/index.ts';
import { useReportChoices, type ReportScope } from './choices.ts';
import ReportBranding from './ReportBranding.vue';

const choices = useReportChoices();
const workspace = useWorkspace();

const SCOPES: { value: ReportScope; label: string }[] = [
  { value: 'selection', label: 'Selection' },
  { value: 'analysis', label: 'Capture' },
  { value: 'case', label: 'Case' },
];
const FORMATS = FORMAT_NAMES.map((value) => ({ value, label: REPORT_FORMATS[value].label }));

const info = computed(() => REPORT_FORMATS[choices.format]);

function applies(section: ReportSection): boolean {
  if (section === 'pictures') return info.value.pictures === true;
  if (section === 'containment') return !choices.pseudonymise;
  return section !== 'scada' || choices.scope === 'case' || Boolean(workspace.analysis?.controlLinks.length);
}
</script>

<template>
  <form class="options" aria-label="Report options" @submit.prevent>
    <div class="group">
      <span class="eyebrow">Report on</span>
      <UiSegmented v-model="choices.scope" label="Report on" :options="SCOPES" class="scopes" />
      <div v-if="choices.scope === 'selection'" class="findings" role="group" aria-label="Findings to report">
        <label v-for="finding in choices.selectable" :key="finding.id" class="row" :title="safeText(finding.title)">
          <input v-model="choices.selected" type="checkbox" :value="finding.id" />
          <span class="key" :style="{ background: `var(--type-${finding.type})` }" />
          <span class="truncate">{{ safeText(finding.title) }}</span>
        </label>
        <p v-if="!choices.selectable.length" class="muted small">There are no findings to choose from.</p>
      </div>
    </div>

    <div class="group">
      <UiField label="Format" :hint="info.description">
        <UiSelect v-model="choices.format" :options="FORMATS" />
      </UiField>
    </div>

    <div v-if="info.sections" class="group" role="group" aria-labelledby="report-sections">
      <span id="report-sections" class="eyebrow">Sections</span>
      <div class="sections">
        <label v-for="section in SECTION_NAMES.filter(applies)" :key="section" class="row">
          <input v-model="choices.sections" type="checkbox" :value="section" />
          {{ REPORT_SECTIONS[section] }}
        </label>
      </div>
    </div>

    <div class="group">
      <span class="eyebrow">Sharing</span>
      <UiSwitch
        v-if="info.sections || choices.format === 'csv' || choices.format === 'template'"
        v-model="choices.defang"
        label="Defang addresses"
      />
      <UiSwitch v-model="choices.pseudonymise" label="Pseudonymise internal hosts" />
      <p v-if="choices.pseudonymise" class="muted small">
        Packets, rules and Community IDs are left out. Read your own notes before you share it.
      </p>
    </div>

    <ReportBranding class="group" />
  </form>
</template>

<style scoped>
.options {
  flex: none;
  width: 296px;
  overflow: auto;
  border-right: 1px solid var(--border);
}

.group {
  display: flex;
  flex-direction: column;
  gap: var(--space-2);
  padding: var(--space-3) var(--space-4) 14px;
}

.group + .group {
  border-top: 1px solid var(--border);
}

.scopes {
  width: auto;
}

.scopes :deep(button) {
  flex: auto;
  text-align: center;
}

.findings {
  max-height: 200px;
  overflow: auto;
}

.sections {
  display: grid;
  grid-template-columns: auto auto;
  column-gap: var(--space-2);
  white-space: nowrap;
}

label.row {
  min-height: 25px;
}

.findings label,
.sections label {
  cursor: pointer;
}

input {
  flex: none;
  margin: 0;
  accent-color: var(--accent);
}

@container view (max-width: 860px) {
  .options {
    width: 248px;
  }

  .sections {
    grid-template-columns: auto;
  }
}
</style>
