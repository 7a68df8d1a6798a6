<script setup lang="ts">
import { Search } from '@lucide/vue';
import {
  DialogContent,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
  ListboxContent,
  ListboxFilter,
  ListboxGroup,
  ListboxGroupLabel,
  ListboxItem,
  ListboxRoot,
} from 'reka-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { attempt, KeyHint } from '../ui/index.ts';
import { usePaletteEntries, type Entry } from './palette-entries.ts';

const emit = defineEmits<{ close: [] }>();
const query = ref('');
const entries = usePaletteEntries(query);
const groups = computed(() => Map.groupBy(entries.value, (entry) => entry.group));
const listbox = useTemplateRef('listbox');

watch([entries, listbox], () => listbox.value?.highlightFirstItem(), { flush: 'post' });

function choose(entry: Entry): void {
  emit('close');
  // The dialog first gives the focus back, which must not undo a command that moves it.
  setTimeout(() => attempt(entry.run));
}
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="backdrop" />
      <!-- The list would drop its highlight as it shrinks away from the pointer, and Enter would do nothing. -->
      <DialogContent class="palette floating" :aria-describedby="undefined" @pointerleave.capture.stop>
        <DialogTitle class="visually-hidden">Command palette</DialogTitle>
        <ListboxRoot ref="listbox" highlight-on-hover>
          <div class="palette-query row">
            <Search class="muted" aria-hidden="true" />
            <ListboxFilter
              v-model="query"
              auto-focus
              class="grow"
              aria-label="Search"
              placeholder="Search commands, findings and hosts"
              spellcheck="false"
            />
          </div>
          <ListboxContent v-if="entries.length" class="palette-results" aria-label="Results" tabindex="0">
            <ListboxGroup v-for="[group, members] in groups" :key="group">
              <ListboxGroupLabel class="palette-heading eyebrow">{{ group }}</ListboxGroupLabel>
              <ListboxItem
                v-for="entry in members"
                :key="entry.id"
                :value="entry.id"
                class="menu-item"
                @select.prevent="choose(entry)"
              >
                <span class="palette-icon row muted"
                  ><component :is="entry.icon" v-if="entry.icon" aria-hidden="true"
                /></span>
                <bdi class="truncate">{{ entry.title }}</bdi>
                <span class="grow truncate muted small">{{ entry.detail }}</span>
                <KeyHint v-if="entry.keys" :keys="entry.keys" aria-hidden="true" />
              </ListboxItem>
            </ListboxGroup>
          </ListboxContent>
          <p v-else class="palette-none muted" role="status">Nothing matches.</p>
        </ListboxRoot>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.palette {
  position: fixed;
  top: 12vh;
  left: 50%;
  width: min(620px, 92vw);
  overflow: hidden;
  translate: -50%;
}
.palette-query {
  padding: 0 14px;
  border-bottom: 1px solid var(--border-strong);
}
.palette-query input {
  height: 46px;
  border: 0;
  outline: none;
  background: none;
  font-size: 14px;
}
.palette-results {
  max-height: min(420px, 65vh);
  padding: 0 6px 6px;
  overflow: auto;
  scroll-padding: 34px 0 6px;
}
.palette-heading {
  padding: 10px var(--space-2) var(--space-1);
}
.palette-icon {
  flex: none;
  width: 15px;
}
.palette-none {
  padding: var(--space-5);
  text-align: center;
}
</style>
