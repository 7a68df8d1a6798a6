<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { captureNames, outcomeOf } from '../../shared/case-wording.ts';
import type { AnalysisEntry } from '../../shared/cases.ts';
import { formatBytes, formatTime, plural, safeText } from '../../shared/format.ts';
import { runCommand } from '../commands/registry.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt, copyText, SeverityChip, UiBadge, UiButton, UiPanel } from '../ui/index.ts';

const MOST_FILES = 5;

defineProps<{ caseId: string; analyses: AnalysisEntry[] }>();
const preferences = usePreferences();
const workspace = useWorkspace();
</script>

<template>
  <UiPanel title="Captures and analyses">
    <template #actions>
      <UiButton v-if="analyses.length" small variant="ghost" @click="runCommand('analyse-again')"
        >Analyse again</UiButton
      >
      <UiButton small :icon="Plus" @click="runCommand('add-capture')">Add a capture…</UiButton>
    </template>
    <p v-if="!analyses.length" class="muted">This case holds no capture yet.</p>
    <ul v-else class="analyses">
      <li v-for="entry in analyses" :key="entry.id">
        <div class="row">
          <bdi class="name truncate">{{ safeText(captureNames(entry)) }}</bdi>
          <UiBadge v-if="entry.id === workspace.analysisId" tone="accent">Shown</UiBadge>
          <button v-else type="button" class="link" @click="attempt(() => workspace.openCase(caseId, entry.id))">
            Show
          </button>
          <span class="grow" />
          <span class="muted small number">{{ outcomeOf(entry) }}</span>
          <SeverityChip v-if="entry.severity" class="small" :severity="entry.severity" />
        </div>
        <p class="muted small">
          {{ plural(entry.packets, 'packet') }} · analysed {{ formatTime(entry.time, preferences.zone) }} · model
          {{ safeText(entry.model) }}
        </p>
        <p v-for="file in entry.captures.slice(0, MOST_FILES)" :key="file.path" class="row muted small">
          <bdi class="truncate" :title="safeText(file.path)">{{ safeText(file.path) }}</bdi>
          <span class="number">· {{ formatBytes(file.size) }} ·</span>
          <button type="button" class="link number" title="Copy the SHA-256" @click="copyText(file.sha256, 'SHA-256')">
            SHA-256 {{ safeText(file.sha256.slice(0, 12)) }}…
          </button>
        </p>
        <p v-if="entry.captures.length > MOST_FILES" class="muted small">
          and {{ plural(entry.captures.length - MOST_FILES, 'more file') }}
        </p>
      </li>
    </ul>
  </UiPanel>
</template>

<style scoped>
.analyses li + li {
  margin-top: var(--space-2);
  padding-top: var(--space-2);
  border-top: 1px solid var(--border);
}
.name {
  font-weight: 500;
}
p.row {
  gap: var(--space-1);
}
</style>
