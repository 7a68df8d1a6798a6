<script setup lang="ts">
import { Pencil } from '@lucide/vue';
import { computed, defineAsyncComponent, nextTick, ref, useTemplateRef, watch } from 'vue';
import { MAX_NOTE_LENGTH } from '../../shared/case-terms.ts';
import type { NoteSubject } from '../../shared/cases.ts';
import { formatCount } from '../../shared/format.ts';
import { copyText, UiButton, UiNotice, UiTextarea } from '../ui/index.ts';
import { useNotes } from './notes.ts';

const MarkdownText = defineAsyncComponent(() => import('./MarkdownText.vue'));

const { subject } = defineProps<{ subject: NoteSubject }>();
const notes = useNotes();
const root = useTemplateRef('root');
const editing = ref(false);
const touched = ref(false);

const text = computed({ get: () => notes.textOf(subject), set: (typed) => notes.type(subject, typed) });
const draft = computed(() => notes.draftOf(subject));
const error = computed(() =>
  text.value.length > MAX_NOTE_LENGTH
    ? `A note holds up to ${formatCount(MAX_NOTE_LENGTH)} characters.`
    : draft.value?.error,
);
const status = computed(() => {
  if (error.value) return 'Not saved';
  if (draft.value) return 'Saving…';
  return text.value && touched.value ? 'Saved' : '';
});

// Words added from the command line arrive while the user types, and would send the caret to the end.
watch(text, async (merged) => {
  const area = root.value?.querySelector('textarea');
  if (!area || area.value === merged) return;
  const { selectionStart, selectionEnd } = area;
  await nextTick();
  area.setSelectionRange(selectionStart, selectionEnd);
});

async function focus(): Promise<void> {
  editing.value = true;
  await nextTick();
  root.value?.querySelector('textarea')?.focus();
}

function leave(): void {
  // Going to another window, to copy something, does not end the editing.
  if (document.activeElement !== root.value?.querySelector('textarea')) editing.value = false;
  void notes.flush();
}

function editUnlessSelecting(): void {
  if (getSelection()?.isCollapsed) void focus();
}

defineExpose({ focus });
</script>

<template>
  <div ref="root" class="note-editor">
    <UiTextarea
      v-if="editing || !text"
      v-model="text"
      :aria-label="`Note on this ${subject.kind}`"
      placeholder="Add a note…"
      spellcheck="false"
      @focus="editing = touched = true"
      @blur="leave"
      @keydown.esc.stop="$event.target.blur()"
    />
    <div v-else class="rendered" @click="editUnlessSelecting">
      <MarkdownText class="grow" :text="text" />
      <UiButton
        small
        variant="ghost"
        :icon="Pencil"
        :aria-label="`Edit the note on this ${subject.kind}`"
        @click.stop="focus"
      />
    </div>
    <p class="status row muted">
      <span class="grow">{{ editing ? 'Markdown, saved as you type' : '' }}</span>
      <span>{{ status }}</span>
    </p>
    <UiNotice v-if="error" tone="danger">
      {{ error }} Your text stays here, and is saved as soon as that is possible.
      <template #actions><UiButton small @click="copyText(text, 'Note')">Copy</UiButton></template>
    </UiNotice>
  </div>
</template>

<style scoped>
.note-editor {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
}
.rendered {
  display: flex;
  align-items: start;
  min-height: 56px;
  padding: 6px var(--space-1) 6px var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  cursor: text;
}
.status {
  min-height: 17px;
  font-size: var(--text-xs);
}
</style>
