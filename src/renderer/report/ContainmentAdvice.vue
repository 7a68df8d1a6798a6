<script setup lang="ts">
import { Copy } from '@lucide/vue';
import { ref } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import { safeText } from '../../shared/format.ts';
import { RULE_LANGUAGES, type RuleLanguage } from '../../shared/report.ts';
import { call } from '../ipc.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { copyText, LoadingState, UiIconButton, UiNotice, UiSegmented } from '../ui/index.ts';
import { messageOf } from '../ui/toasts.ts';
import { useLatest } from '../ui/use-latest.ts';

const { finding } = defineProps<{ finding: Finding }>();
const workspace = useWorkspace();

const LANGUAGES = Object.entries(RULE_LANGUAGES).map(([value, label]) => ({ value: value as RuleLanguage, label }));
const language = ref<RuleLanguage>('nftables');

const {
  value: advice,
  error,
  loading,
} = useLatest(
  () => finding.id,
  () => {
    const { caseId, analysisId } = workspace;
    return caseId && analysisId ? call('reports.containment', { caseId, analysisId, findingId: finding.id }) : null;
  },
);
</script>

<template>
  <!-- While it loads, the last finding's rules must not stand under this one's title. -->
  <LoadingState v-if="loading" text="Working out what each rule would cut" />
  <UiNotice v-else-if="error" tone="danger">{{ messageOf(error) }}</UiNotice>
  <div v-else-if="advice" class="stack">
    <div v-if="advice.measures.length" class="row wrap">
      <UiSegmented v-model="language" label="Rule language" :options="LANGUAGES" />
      <span class="muted small">Suggestions to review. Nothing is applied.</span>
    </div>
    <div v-for="measure in advice.measures" :key="measure.title" class="measure">
      <p class="title">{{ measure.title }}</p>
      <p class="muted">{{ safeText(measure.account) }}</p>
      <UiNotice v-for="warning in measure.warnings" :key="warning" tone="warning">{{ safeText(warning) }}</UiNotice>
      <div class="rule row">
        <pre class="mono grow">{{ measure.rules[language] }}</pre>
        <UiIconButton
          small
          :icon="Copy"
          :label="`Copy the ${RULE_LANGUAGES[language]} rule`"
          @click="copyText(`${measure.rules[language]}\n`, 'Rule')"
        />
      </div>
    </div>
    <p v-if="advice.remarks.length" class="muted small">{{ safeText(advice.remarks.join(' ')) }}</p>
  </div>
</template>

<style scoped>
.measure {
  display: grid;
  gap: 6px;
  overflow-wrap: anywhere;
}

.title {
  font-weight: 550;
}

.rule {
  align-items: start;
  padding: 6px 6px 6px var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

pre {
  margin: 3px 0;
  white-space: pre-wrap;
  user-select: text;
}
</style>
