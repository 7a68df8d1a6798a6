<script setup lang="ts">
import { EyeOff, ShieldCheck, ShieldQuestionMark } from '@lucide/vue';
import { plural } from '../../shared/format.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { EmptyState, UiButton } from '../ui/index.ts';

const navigation = useNavigation();
const workspace = useWorkspace();
</script>

<template>
  <EmptyState
    v-if="workspace.analysis?.health.unanalysable"
    :icon="ShieldQuestionMark"
    title="This capture cannot be judged"
    :text="workspace.analysis.health.unanalysable"
  />
  <EmptyState
    v-else-if="workspace.hidden.length"
    :icon="EyeOff"
    title="All findings are hidden"
    :text="`The safelist or a lowered sensitivity hides ${plural(workspace.hidden.length, 'finding')}.`"
  >
    <UiButton @click="navigation.go('safelist')">Show what is hidden</UiButton>
  </EmptyState>
  <EmptyState
    v-else
    :icon="ShieldCheck"
    title="No findings"
    text="No detector matched this traffic. The graph shows who talked to whom."
  >
    <UiButton @click="navigation.go('graph')">Explore the network</UiButton>
  </EmptyState>
</template>
