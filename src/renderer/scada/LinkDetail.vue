<script setup lang="ts">
import { computed } from 'vue';
import type { ControlLink, Finding } from '../../shared/analysis.ts';
import { againstBaseline } from '../../shared/control-load.ts';
import { capitalise, formatCount, formatSpan, safeText } from '../../shared/format.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { SeverityChip, UiBadge, UiButton } from '../ui/index.ts';
import { EFFECT_LOOKS, effectOf } from './control.ts';

const { link } = defineProps<{ link: ControlLink; findings: Finding[] }>();
const filters = useFilters();
const navigation = useNavigation();
const preferences = usePreferences();
const load = computed(() => againstBaseline(link));
const operations = computed(() => link.operations.toSorted((a, b) => b.requests - a.requests));

function show(view: string): void {
  filters.protocol = link.protocol;
  navigation.go(view, { kind: 'host', id: link.outstation });
}
</script>

<template>
  <div class="link-detail stack">
    <div class="row wrap">
      <span class="grow muted small">{{ formatSpan(link.start, link.end, preferences.zone) }}</span>
      <UiButton small @click="show('flows')">Outstation's flows</UiButton>
      <UiButton small @click="show('packets')">Outstation's packets</UiButton>
    </div>
    <dl v-if="load" class="facts">
      <dt>This capture</dt>
      <dd>{{ load.now }}</dd>
      <dt>Baseline</dt>
      <dd>{{ load.usual }}</dd>
    </dl>
    <button
      v-for="finding in findings"
      :key="finding.id"
      type="button"
      class="row link"
      @click="navigation.showFinding(finding.id)"
    >
      <SeverityChip :severity="finding.severity" /><span class="truncate">{{ safeText(finding.title) }}</span>
    </button>
    <table v-if="operations.length" class="table" aria-label="Operations">
      <thead>
        <tr>
          <th>Operation</th>
          <th>Effect</th>
          <th class="number">Requests</th>
          <th class="number">Errors</th>
          <th class="number">First frame</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ name, effect, requests, errors, firstFrame }, index) in operations" :key="index">
          <th scope="row">{{ safeText(name) }}</th>
          <td>
            <UiBadge :tone="EFFECT_LOOKS[effectOf(effect)].tone">{{ capitalise(effect) }}</UiBadge>
          </td>
          <td class="number">{{ formatCount(requests) }}</td>
          <td class="number">{{ formatCount(errors) }}</td>
          <td class="number">{{ formatCount(firstFrame) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.link-detail {
  gap: var(--space-2);
  margin-bottom: var(--space-2);
  padding: var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}
</style>
