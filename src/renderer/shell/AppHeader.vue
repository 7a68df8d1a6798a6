<script setup lang="ts">
import { ArrowLeft, ArrowRight, Globe, PanelLeft, Search } from '@lucide/vue';
import { computed } from 'vue';
import { formatList, safeText } from '../../shared/format.ts';
import { runCommand } from '../commands/registry.ts';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { KeyHint, UiButton, UiIconButton, UiTooltip } from '../ui/index.ts';
import type { View } from '../views.ts';
import ActiveFilters from './ActiveFilters.vue';

defineProps<{ view: View }>();
const navigation = useNavigation();
const preferences = usePreferences();
const workspace = useWorkspace();
/** Shown where the case's title does not tell which capture this is. */
const captureName = computed(() => {
  const name = formatList(workspace.stored?.capture.files.map((file) => file.name) ?? [], 1);
  return workspace.record?.case.title.startsWith(name) ? '' : safeText(name);
});
</script>

<template>
  <header class="row">
    <div class="history row">
      <UiIconButton :icon="PanelLeft" label="Toggle the sidebar" keys="mod+b" @click="runCommand('toggle-sidebar')" />
      <span class="grow" />
      <UiIconButton
        :icon="ArrowLeft"
        label="Back"
        keys="mod+["
        :disabled="!navigation.behind.length"
        @click="navigation.back"
      />
      <UiIconButton
        :icon="ArrowRight"
        label="Forward"
        keys="mod+]"
        :disabled="!navigation.ahead.length"
        @click="navigation.forward"
      />
    </div>
    <strong class="truncate">{{ safeText(workspace.record?.case.title ?? 'GCT Workbench') }}</strong>
    <bdi v-if="captureName" class="muted truncate">{{ captureName }}</bdi>
    <ActiveFilters class="grow" :obeyed="view.filters ?? []" />
    <UiButton variant="ghost" :icon="Search" @click="runCommand('palette')"
      >Search <KeyHint keys="mod+k" aria-hidden="true"
    /></UiButton>
    <UiTooltip text="All times are shown in this zone. Change it in Settings.">
      <UiButton
        variant="ghost"
        :icon="Globe"
        :aria-label="`Time zone: ${preferences.zone}`"
        @click="navigation.go('settings')"
        >{{ preferences.zone }}</UiButton
      >
    </UiTooltip>
  </header>
</template>

<style scoped>
header {
  height: 40px;
  padding: 0 var(--space-2) 0 10px;
}
.history {
  flex: none;
  gap: 0;
  width: 162px;
}
</style>
