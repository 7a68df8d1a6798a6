<script setup lang="ts">
import { Pin as PinIcon, X } from '@lucide/vue';
import type { Pin } from '../../shared/cases.ts';
import { safeText } from '../../shared/format.ts';
import { useCase } from '../stores/case.ts';
import { attempt, toast, UiIconButton, UiPanel } from '../ui/index.ts';
import { VIEWS } from '../views.ts';
import { usePins } from './pins.ts';

defineProps<{ pins: Pin[] }>();
const openCase = useCase();
const { show } = usePins();

async function unpin(pin: Pin): Promise<void> {
  await openCase.removePin(pin.id);
  toast('Unpinned', { undo: () => openCase.addPin(pin) });
}
</script>

<template>
  <UiPanel title="Pinned evidence">
    <ul v-if="pins.length" class="pins">
      <li v-for="pin in pins" :key="pin.id" class="row">
        <component :is="VIEWS.find(({ id }) => id === pin.view)?.icon ?? PinIcon" class="muted" aria-hidden="true" />
        <button type="button" class="link grow truncate" @click="attempt(() => show(pin))">
          {{ safeText(pin.title) }}
        </button>
        <UiIconButton small :icon="X" :label="`Unpin ${safeText(pin.title)}`" @click="attempt(() => unpin(pin))" />
      </li>
    </ul>
    <p v-else class="muted">Pin a graph or a set of flows with Shift+P, to come back to it from here.</p>
  </UiPanel>
</template>
