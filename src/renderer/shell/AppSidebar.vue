<script setup lang="ts">
import { computed } from 'vue';
import { isAlert } from '../../shared/attack-types.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiTooltip } from '../ui/index.ts';
import { belongsToCase, useAvailableViews } from './available-views.ts';

defineProps<{ collapsed: boolean }>();
const navigation = useNavigation();
const workspace = useWorkspace();
const views = useAvailableViews();
const groups = computed(() => Map.groupBy(views.value, (view) => view.group));
const waiting = computed(() => {
  const { length } = workspace.findings.filter((finding) => isAlert(finding) && !workspace.verdicts.has(finding.id));
  return length ? { 'data-count': formatCount(length), 'aria-description': `${plural(length, 'alert')} to judge` } : {};
});
</script>

<template>
  <nav :class="{ collapsed }" aria-label="Views">
    <div
      v-for="[group, members] in groups"
      :key="group"
      class="group"
      :class="{ last: group === 'library' && workspace.record }"
    >
      <span v-if="belongsToCase(members[0])" class="heading">{{ group }}</span>
      <UiTooltip v-for="view in members" :key="view.id" :text="view.title" :keys="`g ${view.key}`" side="right">
        <button
          type="button"
          class="row"
          :aria-label="view.title"
          v-bind="view.id === 'findings' ? waiting : {}"
          :aria-current="navigation.view === view.id ? 'page' : undefined"
          @click="navigation.go(view.id)"
        >
          <component :is="view.icon" aria-hidden="true" />
          <span class="grow truncate">{{ view.title }}</span>
        </button>
      </UiTooltip>
    </div>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  gap: 10px;
  width: 180px;
  padding: 0 var(--space-2);
  overflow: hidden auto;
}
.group {
  display: grid;
  gap: 1px;
}
.last {
  margin-top: auto;
}
.heading {
  padding: 0 var(--space-2) 2px;
  color: var(--text-faint);
  font-size: var(--text-xs);
  font-weight: 550;
}
button {
  height: 27px;
  padding: 0 var(--space-2);
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
}
button:hover {
  background: var(--hover);
}
button[aria-current] {
  background: var(--pressed);
  color: var(--text);
}
[data-count]::after {
  content: attr(data-count);
  color: var(--danger);
  font-size: var(--text-xs);
  font-weight: 600;
}
.collapsed {
  width: 47px;
}
.collapsed span,
.collapsed [data-count]::after {
  display: none;
}
</style>
