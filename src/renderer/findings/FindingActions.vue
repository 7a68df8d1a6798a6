<script setup lang="ts">
import { computed } from 'vue';
import { VERDICT_LABELS, VERDICTS, type VerdictKind } from '../../shared/case-terms.ts';
import { menuItems } from '../commands/registry.ts';
import { attempt, UiButton, UiIconButton, UiTooltip } from '../ui/index.ts';
import { VERDICT_ICONS, VERDICT_KEYS } from './commands.ts';

const { verdict = undefined } = defineProps<{ verdict?: VerdictKind }>();
defineEmits<{ judge: [verdict: VerdictKind | null] }>();

const PLACES = ['Graph', 'Flows', 'Packets'];
const places = computed(() => menuItems('finding-graph', 'finding-flows', 'finding-packets'));
const safelist = computed(() => menuItems('finding-safelist')[0]);
const ticket = computed(() => menuItems('finding-ticket')[0]);
</script>

<template>
  <div class="finding-actions row wrap">
    <div class="row cluster" role="group" aria-label="Verdict">
      <UiTooltip
        v-for="kind in VERDICTS"
        :key="kind"
        :text="kind === verdict ? 'Clear the verdict' : `Mark as ${VERDICT_LABELS[kind].toLowerCase()}`"
        :keys="kind === verdict ? 'u' : VERDICT_KEYS[kind]"
      >
        <UiButton
          :icon="VERDICT_ICONS[kind]"
          :aria-pressed="kind === verdict"
          @click="$emit('judge', kind === verdict ? null : kind)"
          >{{ VERDICT_LABELS[kind] }}</UiButton
        >
      </UiTooltip>
      <UiIconButton
        v-if="safelist"
        :icon="safelist.icon!"
        :label="safelist.label"
        :keys="safelist.keys"
        @click="safelist.run"
      />
    </div>
    <div class="row cluster">
      <UiTooltip v-for="(place, index) in places" :key="place.label" :text="place.label" :keys="place.keys">
        <UiButton variant="ghost" class="place" :icon="place.icon" :aria-label="place.label" @click="attempt(place.run)"
          ><span class="label">{{ PLACES[index] }}</span></UiButton
        >
      </UiTooltip>
      <UiTooltip v-if="ticket" :text="ticket.label" :keys="ticket.keys">
        <UiButton variant="primary" :icon="ticket.icon" @click="ticket.run">Ticket</UiButton>
      </UiTooltip>
    </div>
  </div>
</template>

<style scoped>
.finding-actions {
  flex: none;
  justify-content: space-between;
  padding: var(--space-2) var(--space-3);
  border-top: 1px solid var(--border);
  background: var(--surface-sunken);
}
.cluster {
  gap: var(--space-1);
}
.ui-button.place {
  padding: 0 6px;
}
@container view (width < 1060px) {
  .label {
    display: none;
  }
}
@container view (width < 800px) {
  .ui-button:not(.square) {
    padding: 0 var(--space-2);
  }
  .ui-button:not(.square, .place) :deep(svg) {
    display: none;
  }
}
</style>
