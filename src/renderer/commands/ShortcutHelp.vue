<script setup lang="ts">
import { computed } from 'vue';
import { KeyHint, UiDialog } from '../ui/index.ts';
import { commands } from './registry.ts';

const emit = defineEmits<{ close: [] }>();
const groups = computed(() =>
  Map.groupBy(
    commands.value.filter(({ keys }) => keys),
    ({ group }) => group,
  ),
);
</script>

<template>
  <UiDialog
    open
    wide
    title="Keyboard shortcuts"
    description="For the current view. Other views add their own."
    @update:open="emit('close')"
  >
    <div class="groups" tabindex="0" role="group" aria-label="Shortcuts">
      <section v-for="[group, members] in groups" :key="group">
        <h3 class="eyebrow">{{ group }}</h3>
        <dl>
          <div v-for="{ id, title, keys } in members" :key="id" class="row">
            <dt class="grow truncate">{{ title }}</dt>
            <dd class="row"><KeyHint :keys="keys!" /></dd>
          </div>
        </dl>
      </section>
    </div>
  </UiDialog>
</template>

<style scoped>
.groups {
  columns: 2 280px;
  column-gap: 48px;
  outline: none;
}
section {
  padding-bottom: var(--space-3);
  break-inside: avoid;
}
dl > div {
  height: 26px;
}
</style>
