<script setup lang="ts">
import { FileDown, FileSearch, FlaskConical, FolderOpen } from '@lucide/vue';
import { runCommand } from '../commands/registry.ts';
import { useOpening } from '../opening/opening.ts';
import OpeningStatus from '../opening/OpeningStatus.vue';
import { UiButton } from '../ui/index.ts';
import RecentCases from './RecentCases.vue';

const opening = useOpening();
</script>

<template>
  <div class="start">
    <div class="column">
      <header>
        <h1>From a packet capture to an incident ticket</h1>
        <p class="muted">See who attacked whom, and what to do about it. Nothing leaves this computer.</p>
      </header>
      <div class="drop-zone" :class="{ busy: opening.work }">
        <template v-if="!opening.work">
          <FileDown :size="26" class="muted" aria-hidden="true" />
          <strong>Drop a capture here</strong>
          <p class="muted small">
            pcap, pcapng or Wireshark CSV, compressed or not. Several files or a folder are read as one.
          </p>
          <div class="actions row wrap">
            <UiButton variant="primary" :icon="FileSearch" @click="runCommand('open')">Open a capture</UiButton>
            <UiButton :icon="FolderOpen" @click="runCommand('open-folder')">Open a folder</UiButton>
            <UiButton :icon="FlaskConical" @click="runCommand('sample')">Try a sample</UiButton>
          </div>
        </template>
        <OpeningStatus class="status" />
      </div>
      <RecentCases />
    </div>
  </div>
</template>

<style scoped>
.start {
  flex: 1;
  padding: clamp(24px, 9vh, 140px) var(--space-5) var(--space-5);
  overflow: auto;
}
.column {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-5);
  max-width: 680px;
  margin: 0 auto;
}
h1 {
  font-size: 22px;
  letter-spacing: -0.02em;
}
.drop-zone {
  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: var(--space-1);
  min-height: 200px;
  padding: var(--space-5) var(--space-6);
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius-lg);
  background: var(--surface-sunken);
}
.drop-zone > strong {
  margin-top: var(--space-1);
  font-size: var(--text-lg);
}
.busy {
  border-style: solid;
}
.actions {
  justify-content: center;
  margin-top: var(--space-3);
}
.status {
  width: 100%;
}
.actions + .status {
  margin-top: var(--space-4);
  padding-top: var(--space-4);
  border-top: 1px solid var(--border);
}
</style>
