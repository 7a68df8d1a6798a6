<script setup lang="ts">
import { Search } from '@lucide/vue';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { useCommands } from '../commands/registry.ts';
import { analysisRef, baseCriteria } from '../explore/criteria.ts';
import HostLabel from '../explore/HostLabel.vue';
import { call } from '../ipc.ts';
import { useSelection } from '../stores/selection.ts';
import { UiInput } from '../ui/index.ts';
import { useLatest } from '../ui/use-latest.ts';

const selection = useSelection();
const input = useTemplateRef('input');
const id = useId();
const text = ref('');
const active = ref(0);

const { value: answer, loading } = useLatest(
  () => text.value.trim(),
  () => {
    const request = {
      criteria: { ...baseCriteria(), filter: text.value },
      sort: 'score',
      descending: true,
      offset: 0,
      limit: 8,
    } as const;
    return text.value.trim() ? call('explore.hosts', { ...analysisRef(), ...request }) : null;
  },
);
const hosts = computed(() => (answer.value && 'value' in answer.value ? answer.value.value.rows : []));
watch(hosts, () => (active.value = 0));

function choose(index: number): void {
  if (loading.value) return void watch(loading, () => choose(index), { once: true });
  if (!hosts.value[index]) return;
  selection.selectHost(hosts.value[index].id);
  (document.activeElement as HTMLElement).blur();
}

useCommands(() => [
  {
    id: 'graph-find',
    title: 'Find a host in the graph',
    group: 'Graph',
    icon: Search,
    keys: '/',
    run: () => input.value?.focus(),
  },
]);
</script>

<template>
  <div class="host-search">
    <UiInput
      ref="input"
      v-model="text"
      :icon="Search"
      placeholder="Find a host"
      aria-label="Find a host"
      role="combobox"
      :aria-expanded="hosts.length > 0"
      :aria-controls="hosts.length ? id : undefined"
      :aria-activedescendant="hosts.length ? `${id}-${active}` : undefined"
      @keydown.down.prevent="active = Math.min(active + 1, hosts.length - 1)"
      @keydown.up.prevent="active = Math.max(active - 1, 0)"
      @keydown.enter="choose(active)"
      @keydown.esc="$event.target.blur()"
      @blur="text = ''"
    />
    <ul v-if="hosts.length" :id="id" class="results floating" role="listbox" aria-label="Hosts found">
      <li
        v-for="(host, index) in hosts"
        :id="`${id}-${index}`"
        :key="host.id"
        class="menu-item"
        role="option"
        :aria-selected="index === active"
        :data-highlighted="index === active || undefined"
        @pointermove="active = index"
        @mousedown.prevent="choose(index)"
      >
        <HostLabel :host="host" with-address />
      </li>
    </ul>
    <p v-else-if="answer" class="results none floating muted small" role="status">
      {{ 'problem' in answer ? answer.problem.message : 'No host matches.' }}
    </p>
  </div>
</template>

<style scoped>
.host-search {
  position: relative;
  flex: 0 1 200px;
  min-width: 110px;
}
.results {
  position: absolute;
  top: calc(100% + var(--space-1));
  width: 320px;
  padding: var(--space-1);
}
.none {
  padding: var(--space-2) var(--space-3);
}
</style>
