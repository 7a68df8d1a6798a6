<script setup lang="ts">
import { Cpu, EyeOff, Gauge, Keyboard } from '@lucide/vue';
import { formatBytes, formatNumber, plural, safeText } from '../../shared/format.ts';
import { runCommand } from '../commands/registry.ts';
import FollowingStatus from '../following/FollowingStatus.vue';
import SensitivityControl from '../settings/SensitivityControl.vue';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiPopover } from '../ui/index.ts';

const BACKENDS = { native: 'TensorFlow native', wasm: 'WebAssembly' };
const workspace = useWorkspace();
const preferences = usePreferences();
const navigation = useNavigation();
</script>

<template>
  <footer class="row">
    <template v-if="workspace.analysis">
      <span>{{ plural(workspace.analysis.capture.packets, 'packet') }}</span>
      <span>{{ formatBytes(workspace.analysis.capture.bytes) }}</span>
      <span>{{ plural(workspace.analysis.totals.devices, 'device') }}</span>
      <span>{{ plural(workspace.analysis.totals.flows, 'flow') }}</span>
      <button v-if="workspace.hidden.length" type="button" class="row" @click="navigation.go('safelist')">
        <EyeOff :size="12" aria-hidden="true" />{{ plural(workspace.hidden.length, 'finding') }} hidden
      </button>
    </template>
    <span class="grow" />
    <FollowingStatus />
    <UiPopover v-if="workspace.analysis">
      <template #trigger>
        <button type="button" class="row">
          <Gauge :size="12" aria-hidden="true" />Sensitivity {{ formatNumber(preferences.settings.sensitivity) }}×
        </button>
      </template>
      <strong>Sensitivity of the model</strong>
      <SensitivityControl />
    </UiPopover>
    <span v-if="workspace.analysis" class="row" title="The model and the backend that scored this analysis">
      <Cpu :size="12" aria-hidden="true" />
      <span class="truncate"
        >Model {{ safeText(workspace.analysis.model.name) }} · {{ BACKENDS[workspace.analysis.model.backend] }}</span
      >
    </span>
    <button type="button" class="row" @click="runCommand('shortcuts')">
      <Keyboard :size="12" aria-hidden="true" />Shortcuts
    </button>
  </footer>
</template>

<style scoped>
footer {
  gap: var(--space-4);
  height: 26px;
  padding: 0 var(--space-4);
  color: var(--text-muted);
  font-size: var(--text-xs);
  white-space: nowrap;
}
footer .row {
  gap: 5px;
  height: 100%;
}
button:hover {
  color: var(--text);
}
</style>
