<script setup lang="ts">
import { computed } from 'vue';
import { hostName, hostTitle, safeText } from '../../shared/format.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { hostIcon } from './icons.ts';

const { id } = defineProps<{ id: string; withAddress?: boolean }>();
const selection = useSelection();
const workspace = useWorkspace();
const host = computed(
  () => workspace.hostsById.get(id) ?? { kind: 'remote' as const, label: id, names: [], roles: [] },
);
</script>

<template>
  <button
    type="button"
    class="host-chip"
    :class="{ selected: selection.hostId === id }"
    :title="hostTitle(host)"
    @click.stop="selection.selectHost(id)"
  >
    <component
      :is="hostIcon({ kind: host.kind, role: host.roles[0]?.role })"
      :size="13"
      class="muted"
      aria-hidden="true"
    />
    <bdi class="name truncate">{{ hostName(host) }}</bdi>
    <span v-if="withAddress && hostName(host) !== host.label" class="address muted truncate">{{
      safeText(host.label)
    }}</span>
  </button>
</template>

<style scoped>
.host-chip {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  min-width: 0;
  max-width: min(100%, 380px);
  height: 22px;
  padding: 0 6px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  font-size: var(--text-sm);
  font-weight: 400;
  vertical-align: middle;
}
.host-chip:hover {
  border-color: var(--border-strong);
  background: var(--hover);
}
.host-chip.selected {
  border-color: var(--accent);
  background: var(--selected);
}
.name {
  align-self: baseline;
  line-height: 20px;
}
.address {
  flex: none;
  max-width: 170px;
}
</style>
