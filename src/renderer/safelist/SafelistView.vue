<script setup lang="ts">
import { Plus, ShieldCheck, Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import { formatDate, plural, safeText } from '../../shared/format.ts';
import { describeRule } from '../../shared/safelist.ts';
import { useCommands } from '../commands/registry.ts';
import PreferencesProblem from '../settings/PreferencesProblem.vue';
import SensitivityControl from '../settings/SensitivityControl.vue';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt, EmptyState, UiBadge, UiButton, UiIconButton, UiPanel, ViewFrame } from '../ui/index.ts';
import FindingLines from './FindingLines.vue';
import { removeRule } from './rules.ts';
import SafelistDialog from './SafelistDialog.vue';

const preferences = usePreferences();
const workspace = useWorkspace();
const adding = ref(false);

const byRule = computed(() => Map.groupBy(workspace.hidden, ({ rule }) => rule?.id ?? null));
const hiddenBy = (ruleId: string | null): Finding[] => byRule.value.get(ruleId)?.map(({ finding }) => finding) ?? [];
const hint = computed(() => {
  if (!preferences.safelist.length && !workspace.hidden.length) return '';
  const rules = plural(preferences.safelist.length, 'rule');
  return workspace.analysis ? `${rules}, ${plural(workspace.hidden.length, 'finding')} hidden in this analysis` : rules;
});

useCommands(() => [
  { id: 'add-rule', title: 'Add a rule', group: 'Safelist', keys: 'n', run: () => (adding.value = true) },
]);
</script>

<template>
  <ViewFrame title="Safelist" :hint="hint">
    <template #actions><UiButton :icon="Plus" @click="adding = true">Add rule…</UiButton></template>
    <PreferencesProblem />
    <ul v-if="preferences.safelist.length" class="rules" aria-label="Rules">
      <li v-for="rule in preferences.safelist.toReversed()" :key="rule.id">
        <div class="row">
          <ShieldCheck class="muted" aria-hidden="true" />
          <strong class="truncate">{{ describeRule(rule) }}</strong>
          <UiBadge v-if="hiddenBy(rule.id).length" tone="accent">Hides {{ hiddenBy(rule.id).length }}</UiBadge>
          <span class="grow" />
          <span class="muted small number"
            >{{ safeText(rule.author) }} · {{ formatDate(rule.time, preferences.zone) }}</span
          >
          <UiIconButton :icon="Trash2" label="Remove the rule" @click="attempt(() => removeRule(rule))" />
        </div>
        <p class="detail muted">{{ safeText(rule.reason) }}</p>
        <FindingLines v-if="hiddenBy(rule.id).length" class="detail hidden-findings" :findings="hiddenBy(rule.id)" />
      </li>
    </ul>
    <EmptyState
      v-else-if="!preferences.problem"
      :icon="ShieldCheck"
      title="Nothing is safelisted"
      text="A rule hides what you expect on your network, such as your own scanner or a backup job. Nothing is deleted, and this page shows what each rule hides."
    >
      <UiButton variant="primary" :icon="Plus" @click="adding = true">Add the first rule…</UiButton>
    </EmptyState>
    <UiPanel v-if="hiddenBy(null).length" title="Hidden by the lowered sensitivity">
      <div class="stack"><SensitivityControl /><FindingLines :findings="hiddenBy(null)" /></div>
    </UiPanel>
    <SafelistDialog v-model:open="adding" />
  </ViewFrame>
</template>

<style scoped>
.rules {
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
}
.rules > li {
  padding: var(--space-2) var(--space-2) var(--space-3) var(--space-4);
}
.rules > li + li {
  border-top: 1px solid var(--border);
}
.detail {
  margin-left: 23px;
  overflow-wrap: anywhere;
}
.hidden-findings {
  margin-top: var(--space-2);
}
</style>
