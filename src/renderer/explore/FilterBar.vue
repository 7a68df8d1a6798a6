<script setup lang="ts">
import { CircleHelp, ListFilter, X } from '@lucide/vue';
import { computed, useId, useTemplateRef } from 'vue';
import type { FilterProblem } from '../../shared/queries.ts';
import { UiButton, UiIconButton, UiInput, UiPopover } from '../ui/index.ts';

const EXAMPLES = [
  ['192.168.0.0/24', 'An address or a range'],
  ['src 10.0.0.5 and dst port 22,23', 'One end only'],
  ['mac 88:36:6c:f2:ce:a7', 'A network card'],
  ['name camera', 'Part of a name, role or vendor'],
  ['(dns or tls) and not port 443', 'Protocols, with and, or, not'],
  ['time 14:05..14:10', 'Or: after +90s'],
  ['bytes > 1M', 'Also packets and score'],
  ['is attacker', 'Or victim, flagged, device, remote'],
  ['type scan', 'The findings of a type'],
  ['state refused', 'Or unanswered, half-open, established'],
];
const CONTEXT = 24;

const { problem } = defineProps<{ label: string; problem: FilterProblem | null }>();
defineEmits<{ leave: [] }>();
const text = defineModel<string>({ required: true });
const input = useTemplateRef('input');
const problemId = useId();

const excerpt = computed(
  () =>
    problem && [
      text.value.slice(Math.max(0, problem.start - CONTEXT), problem.start),
      text.value.slice(problem.start, Math.min(problem.end, problem.start + CONTEXT * 2)),
      text.value.slice(problem.end, problem.end + CONTEXT),
    ],
);

defineExpose({ focus: (): void => input.value?.focus() });
</script>

<template>
  <div class="filter-bar grow">
    <div class="row">
      <UiInput
        ref="input"
        v-model="text"
        class="grow"
        :icon="ListFilter"
        :aria-label="label"
        placeholder="Filter by address, range, MAC, name, port, protocol or time"
        :aria-invalid="problem !== null"
        :aria-describedby="problem ? problemId : undefined"
        @keydown.enter="$emit('leave')"
        @keydown.down.prevent="$emit('leave')"
        @keydown.esc="text ? (text = '') : $emit('leave')"
      />
      <UiIconButton v-if="text" :icon="X" label="Clear the filter" @click="text = ''" />
      <UiPopover>
        <template #trigger><UiButton variant="ghost" :icon="CircleHelp" aria-label="Filter examples" /></template>
        <dl class="facts small">
          <template v-for="[example, meaning] in EXAMPLES" :key="example">
            <dt>
              <button type="button" class="link mono" @click="text = example">{{ example }}</button>
            </dt>
            <dd class="muted">{{ meaning }}</dd>
          </template>
        </dl>
      </UiPopover>
    </div>
    <p v-if="problem && excerpt" :id="problemId" class="problem small" role="alert">
      <code
        >{{ excerpt[0] }}<mark>{{ excerpt[1] }}</mark
        >{{ excerpt[2] }}</code
      >
      {{ problem.message }}
    </p>
  </div>
</template>

<style scoped>
.row {
  gap: var(--space-1);
}
.facts {
  grid-template-columns: max-content max-content;
}
.problem {
  padding-top: 6px;
  color: var(--danger);
  overflow-wrap: anywhere;
}
code {
  margin-right: var(--space-2);
  color: var(--text-muted);
  white-space: pre-wrap;
}
mark {
  background: none;
  color: var(--text);
  text-decoration: underline wavy var(--danger);
  text-underline-offset: 3px;
}
</style>
