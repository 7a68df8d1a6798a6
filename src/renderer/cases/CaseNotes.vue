<script setup lang="ts">
import { shallowReactive, watchEffect } from 'vue';
import type { Note, NoteSubject } from '../../shared/cases.ts';
import { safeText } from '../../shared/format.ts';
import NoteEditor from '../notes/NoteEditor.vue';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { HostChip, UiPanel } from '../ui/index.ts';

const { notes } = defineProps<{ notes: Note[] }>();
const workspace = useWorkspace();
const navigation = useNavigation();

/** Only ever added to, so that a note neither moves nor vanishes while it is edited or emptied. */
const subjects = shallowReactive(new Map<string, NoteSubject>());
watchEffect(() => {
  for (const { subject } of notes) if (subject.kind !== 'case') subjects.set(`${subject.kind} ${subject.id}`, subject);
});

const titleOf = (findingId: string): string =>
  safeText(
    [...(workspace.stored?.findings ?? []), ...(workspace.stored?.leads ?? [])].find(({ id }) => id === findingId)
      ?.title ?? 'A finding of another analysis',
  );
</script>

<template>
  <UiPanel title="Notes">
    <NoteEditor :subject="{ kind: 'case', id: '' }" />
    <div v-for="[key, { kind, id }] in subjects" :key="key" class="note">
      <p class="row small">
        <span class="muted">On</span>
        <HostChip v-if="kind === 'host'" :id="id" with-address />
        <button
          v-else-if="workspace.findingsById.has(id)"
          type="button"
          class="link truncate"
          @click="navigation.showFinding(id)"
        >
          {{ titleOf(id) }}
        </button>
        <span v-else class="truncate">{{ titleOf(id) }}</span>
      </p>
      <NoteEditor :subject="{ kind, id }" />
    </div>
  </UiPanel>
</template>

<style scoped>
.note > p {
  margin-bottom: var(--space-1);
}
</style>
