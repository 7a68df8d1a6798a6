<script setup lang="ts">
import { CircleCheck, ShieldCheck } from '@lucide/vue';
import { computedAsync } from '@vueuse/core';
import { computed, onScopeDispose, ref, shallowRef } from 'vue';
import { foldNoteSaves } from '../../shared/case-wording.ts';
import type { Case, Verification } from '../../shared/cases.ts';
import { formatList, formatPercent, formatTime, plural, safeText } from '../../shared/format.ts';
import { call, runJob } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, copyText, UiButton, UiNotice, UiPanel } from '../ui/index.ts';

const PAGE = 30;

const { fields } = defineProps<{ fields: Case }>();
const preferences = usePreferences();
const shown = ref(PAGE);
const verification = shallowRef<Verification>();
/** How far the file that is being hashed has got, while verifying. */
const progress = ref<number | null>(null);
const leaving = new AbortController();
onScopeDispose(() => leaving.abort());

// Each new entry changes `updatedAt`, and so the prop.
const log = computedAsync(async () => (await attempt(() => call('cases.log', { caseId: fields.id }))) ?? [], []);
const entries = computed(() => foldNoteSaves(log.value).reverse());
const namesOf = (wanted: string): string[] =>
  verification.value?.captures.filter(({ state }) => state === wanted).map(({ name }) => safeText(name)) ?? [];

async function verify(): Promise<void> {
  verification.value = undefined;
  progress.value = 0;
  try {
    verification.value = await runJob(
      'cases.verify',
      { caseId: fields.id },
      { signal: leaving.signal, onProgress: ({ done, total }) => (progress.value = done / (total || 1)) },
    );
  } catch (error) {
    if (!leaving.signal.aborted) throw error;
  } finally {
    progress.value = null;
  }
}
</script>

<template>
  <UiPanel title="Log" :hint="`${plural(log.length, 'entry', 'entries')}, each chained to the one before`">
    <template #actions>
      <UiButton small :icon="ShieldCheck" :disabled="progress !== null" @click="attempt(verify)">
        {{ progress === null ? 'Verify' : `Verifying… ${formatPercent(progress)}` }}
      </UiButton>
    </template>
    <div class="stack">
      <p v-if="verification?.sound" class="sound row" role="status">
        <CircleCheck aria-hidden="true" />
        <span class="grow">
          The chain of {{ plural(verification.entries, 'entry', 'entries') }} is whole, and the case is as logged.
          {{
            namesOf('intact').length
              ? `${plural(namesOf('intact').length, 'capture is', 'captures are')} unchanged.`
              : ''
          }}
        </span>
        <UiButton
          small
          title="Kept elsewhere, it proves later that the log was not rewritten"
          @click="copyText(verification.head, 'Last hash')"
          >Copy the last hash</UiButton
        >
      </p>
      <UiNotice v-else-if="verification" tone="danger">
        <strong>This case fails verification.</strong>
        <p v-for="problem in verification.problems.slice(0, 20)" :key="problem">{{ safeText(problem) }}</p>
      </UiNotice>
      <UiNotice v-if="namesOf('missing').length" tone="warning"
        >Not found, and so not checked: {{ formatList(namesOf('missing'), 5) }}.</UiNotice
      >
      <ol class="entries">
        <li
          v-for="entry in entries.slice(0, shown)"
          :key="entry.sequence"
          :title="`Entry ${entry.sequence}, hash ${entry.hash}`"
        >
          <span class="muted small number">{{ formatTime(entry.time, preferences.zone) }}</span>
          <span class="muted small truncate">{{ safeText(entry.author) }}</span>
          <span class="text"
            >{{ safeText(entry.text) }}
            <span v-if="entry.saves > 1" class="muted small">in {{ entry.saves }} saves</span></span
          >
        </li>
      </ol>
      <UiButton v-if="entries.length > shown" small variant="ghost" @click="shown *= 4">Show earlier entries</UiButton>
    </div>
  </UiPanel>
</template>

<style scoped>
.sound svg {
  color: var(--success);
}
.entries {
  display: grid;
  grid-template-columns: max-content fit-content(120px) minmax(0, 1fr);
  column-gap: var(--space-3);
}
.entries li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: baseline;
  padding: 5px 0;
  border-top: 1px solid var(--border);
}
.text {
  overflow-wrap: anywhere;
}
</style>
