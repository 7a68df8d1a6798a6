<script setup lang="ts">
import { BrainCircuit, Download, GraduationCap, Trash2 } from '@lucide/vue';
import { shallowRef } from 'vue';
import { plural, safeText } from '../../shared/format.ts';
import type { LibraryEntry } from '../../shared/lab.ts';
import { attempt, EmptyState, LoadingState, UiBadge, UiButton, UiDialog, UiIconButton, UiNotice } from '../ui/index.ts';
import { useLibrary } from './library.ts';

const library = useLibrary();
const doomed = shallowRef<LibraryEntry | null>(null);

async function remove(): Promise<void> {
  const { name } = doomed.value!;
  doomed.value = null;
  await attempt(() => library.remove(name));
}
</script>

<template>
  <LoadingState v-if="!library.models" />
  <div v-else class="stack">
    <ul class="models" aria-label="Models in the library">
      <li v-for="model in library.models" :key="model.name" class="stack" :aria-label="safeText(model.name)">
        <div class="row">
          <BrainCircuit class="muted" aria-hidden="true" />
          <strong class="truncate">{{ safeText(model.name) }}</strong>
          <UiBadge v-if="model.shipped">Shipped</UiBadge>
          <UiBadge v-if="model.active" tone="success">Active</UiBadge>
          <span class="grow" />
          <template v-if="library.usable.includes(model)">
            <UiButton v-if="!model.active" small @click="attempt(() => library.activate(model.name))"
              >Activate</UiButton
            >
            <UiIconButton :icon="Download" label="Export…" @click="attempt(() => library.exportModel(model.name))" />
          </template>
          <UiIconButton v-if="!model.shipped" :icon="Trash2" label="Delete…" @click="doomed = model" />
        </div>
        <UiNotice v-if="model.problem" class="detail" tone="warning">{{ safeText(model.problem) }}</UiNotice>
        <dl v-else class="detail facts">
          <template v-for="[label, value] in model.facts" :key="label">
            <dt>{{ label }}</dt>
            <dd>{{ safeText(value) }}</dd>
          </template>
        </dl>
        <details v-if="model.notes.length" class="detail">
          <summary class="muted">{{ plural(model.notes.length, 'note') }} from training</summary>
          <ul class="bullets">
            <li v-for="(note, index) in model.notes" :key="index">{{ safeText(note) }}</li>
          </ul>
        </details>
      </li>
    </ul>
    <EmptyState
      v-if="library.models.length === 1"
      :icon="GraduationCap"
      title="Teach it your own network"
      text="A baseline learns from captures that you know to be good. Later analyses then report new devices, new peers and new control commands."
    >
      <UiButton variant="primary" @click="library.tab = 'train'">Train a baseline</UiButton>
    </EmptyState>
  </div>
  <UiDialog
    :open="!!doomed"
    title="Delete this model?"
    :description="`&quot;${safeText(doomed?.name ?? '')}&quot; cannot be brought back unless you have exported it. Analyses made with it stay as they are.${doomed?.active ? ' The shipped model becomes the active one.' : ''}`"
    @update:open="doomed = null"
  >
    <template #footer>
      <UiButton @click="doomed = null">Cancel</UiButton>
      <UiButton variant="danger" @click="remove">Delete</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.models {
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
}
.models > li {
  gap: 6px;
  padding: var(--space-2) var(--space-2) var(--space-3) var(--space-4);
}
.models > li + li {
  border-top: 1px solid var(--border);
}
.detail {
  margin-left: 23px;
  overflow-wrap: anywhere;
}
.facts {
  grid-template-columns: 90px minmax(0, 1fr);
  row-gap: 2px;
}
summary {
  width: fit-content;
  cursor: pointer;
}
</style>
