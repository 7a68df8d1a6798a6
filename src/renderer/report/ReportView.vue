<script setup lang="ts">
import { Copy, Download, FileCode, ListChecks } from '@lucide/vue';
import { computed, ref, shallowRef, watch } from 'vue';
import { formatBytes, formatCount, plural, safeText } from '../../shared/format.ts';
import { REPORT_FORMATS } from '../../shared/report.ts';
import { useCommands } from '../commands/registry.ts';
import { call, runJob } from '../ipc.ts';
import { useCase } from '../stores/case.ts';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import {
  attempt,
  copyText,
  EmptyState,
  ErrorState,
  LoadingState,
  toast,
  UiBadge,
  UiButton,
  UiSegmented,
  ViewFrame,
} from '../ui/index.ts';
import { useReportChoices } from './choices.ts';
import ReportOptions from './ReportOptions.vue';
import ReportPage from './ReportPage.vue';
import { useLatest } from '../ui/use-latest.ts';

const choices = useReportChoices();
const [workspace, preferences, filters, openCase] = [useWorkspace(), usePreferences(), useFilters(), useCase()];

watch(() => filters.scope, choices.follow, { immediate: true });

const MODES = [
  { value: 'page', label: 'Preview' },
  { value: 'source', label: 'Source' },
] as const;
const mode = ref<'page' | 'source'>('page');
const info = computed(() => REPORT_FORMATS[choices.format]);
const lacksTemplate = computed(() => choices.format === 'template' && !preferences.settings.reportTemplateFile);

const {
  value: preview,
  error,
  loading,
} = useLatest(
  () => [choices.request, workspace.record, preferences.settings, preferences.safelist],
  () => (choices.request && !lacksTemplate.value ? call('reports.preview', choices.request) : null),
);

const size = computed(() => {
  const bytes = preview.value?.bytes ?? null;
  if (bytes === null) return null;
  return info.value.limit ? `${formatCount(bytes)} of ${formatCount(info.value.limit)} characters` : formatBytes(bytes);
});

const saving = shallowRef<AbortController | null>(null);
const canSave = computed(() => Boolean(preview.value) && !loading.value && !saving.value);
const canCopy = computed(() => Boolean(preview.value) && !info.value.binary);

async function copy(): Promise<void> {
  if (!choices.request) return;
  await copyText(await call('reports.copy', choices.request), 'Report');
  await openCase.refresh();
}

async function save(): Promise<void> {
  const { request } = choices;
  if (!request || !preview.value) return;
  const file = await call('files.save', { title: 'Save the report', defaultName: preview.value.fileName });
  if (!file) return;
  const { signal } = (saving.value = new AbortController());
  try {
    const warnings = await runJob('reports.save', { ...request, file }, { signal });
    toast([`Saved ${safeText(file.name)}`, ...warnings].join('. '));
    await openCase.refresh();
  } catch (failure) {
    if (!signal.aborted) throw failure;
  } finally {
    saving.value = null;
  }
}

useCommands(() => [
  {
    id: 'report-save',
    title: 'Save the report',
    group: 'Report',
    icon: Download,
    keys: 'mod+s',
    disabled: !canSave.value,
    run: save,
  },
  {
    id: 'report-copy',
    title: 'Copy the report',
    group: 'Report',
    icon: Copy,
    keys: 'shift+c',
    disabled: !canCopy.value,
    run: copy,
  },
]);
</script>

<template>
  <ViewFrame title="Report" :hint="preview ? plural(preview.findings, 'finding') : ''" fill>
    <template #actions>
      <UiBadge v-if="preview?.shortened" tone="warning">Shortened to fit</UiBadge>
      <span v-if="size" class="muted small number size">{{ size }}</span>
      <UiSegmented v-if="preview?.page && preview.source !== null" v-model="mode" label="Show" :options="MODES" />
      <UiButton v-if="!info.binary" :icon="Copy" :disabled="!canCopy" @click="attempt(copy)">Copy</UiButton>
      <UiButton v-if="saving" @click="saving.abort()">Cancel</UiButton>
      <UiButton variant="primary" :icon="Download" :disabled="!canSave" @click="attempt(save)">{{
        saving ? 'Saving…' : 'Save…'
      }}</UiButton>
    </template>

    <div class="panes">
      <ReportOptions />
      <section class="preview" aria-label="Preview" tabindex="0" :aria-busy="loading">
        <ErrorState v-if="error" title="This report cannot be written" :error="error" />
        <EmptyState
          v-else-if="!choices.request"
          :icon="ListChecks"
          title="Choose findings"
          text="Tick the findings that the report should cover."
        />
        <EmptyState
          v-else-if="lacksTemplate"
          :icon="FileCode"
          title="Choose a template"
          text="A Liquid file that lays out the report your way. It cannot run code or read files."
        />
        <LoadingState v-else-if="!preview" text="Writing the report" />
        <ReportPage v-else-if="preview.page && (mode === 'page' || preview.source === null)" :page="preview.page" />
        <pre v-else class="mono">{{ preview.source }}</pre>
      </section>
    </div>
  </ViewFrame>
</template>

<style scoped>
.panes {
  display: flex;
  flex: 1;
  min-height: 0;
}

.preview {
  flex: 1;
  min-width: 0;
  padding: var(--space-5);
  overflow: auto;
  outline-offset: -2px;
  background: var(--surface-sunken);
}

pre {
  max-width: 840px;
  margin: 0 auto;
  padding: var(--space-4);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
  line-height: 1.6;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  user-select: text;
}

@container view (max-width: 760px) {
  .size {
    display: none;
  }

  .preview {
    padding: var(--space-3);
  }
}
</style>
