<script setup lang="ts">
import { Activity, Briefcase, FileSearch, FolderSync, Play, RotateCcw, Square } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { FindingEvent } from '../../shared/following.ts';
import { formatCount, formatTime, plural, safeText } from '../../shared/format.ts';
import { totalLayer } from '../charts/layers.ts';
import TimeChart from '../charts/TimeChart.vue';
import { runCommand } from '../commands/registry.ts';
import { usePreferences } from '../stores/preferences.ts';
import { EmptyState, UiBadge, UiButton, UiNotice, UiPanel, ViewFrame } from '../ui/index.ts';
import { useFollowing } from './following.ts';
import LiveFinding from './LiveFinding.vue';

const PAGE = 100;
const ONGOING_SECONDS = 10;

const following = useFollowing();
const preferences = usePreferences();
const shown = ref(PAGE);

const lastTime = computed(() => (following.status?.lastTime ? Date.parse(following.status.lastTime) / 1000 : null));
const total = computed(() => totalLayer(following.status?.timeline.packets ?? [], preferences.theme));
const trafficHint = computed(() => {
  const { packets, packetsInWindow, devices, flows } = following.status!;
  return [
    packetsInWindow < packets
      ? `The latest ${formatCount(packetsInWindow)} of ${plural(packets, 'packet')}`
      : plural(packets, 'packet'),
    plural(devices, 'device'),
    plural(flows, 'flow'),
    ...(lastTime.value === null ? [] : [`last packet ${formatTime(lastTime.value, preferences.zone)}`]),
  ].join(' · ');
});
const noFindings = computed(() => {
  if (!following.status)
    return following.running ? 'Reading. Findings appear here as packets arrive.' : 'No packet was read.';
  return following.status.unanalysable ? 'This traffic cannot be judged.' : 'No attack has been found so far.';
});

const isOngoing = ({ finding }: FindingEvent): boolean =>
  !!following.running && lastTime.value !== null && lastTime.value - finding.end < ONGOING_SECONDS;
</script>

<template>
  <ViewFrame title="Follow" :hint="following.file ? safeText(following.file.name) : ''" :fill="!following.file">
    <template v-if="following.file" #actions>
      <UiBadge :tone="following.running ? 'success' : undefined" role="status">
        {{ following.running ? 'Following' : 'Stopped' }}
      </UiBadge>
      <UiButton v-if="following.running" :icon="Square" @click="following.stop">Stop</UiButton>
      <template v-else>
        <UiButton :icon="Play" @click="following.start(following.file)">Go on</UiButton>
        <UiButton variant="ghost" @click="following.file = null">Follow another</UiButton>
        <UiButton
          :icon="FileSearch"
          title="Reads all of the capture again, so that the case has its packets. Its writer must have stopped."
          @click="following.openAsCase('whole')"
          >Analyse the whole capture</UiButton
        >
      </template>
      <UiButton
        variant="primary"
        :icon="Briefcase"
        :disabled="!following.status"
        title="Opens the traffic so far with its graph, flows and report, but without packets"
        @click="following.openAsCase('so far')"
        >Open as a case</UiButton
      >
    </template>

    <EmptyState
      v-if="!following.file"
      :icon="Activity"
      title="Follow a capture as it is written"
      text="Start tcpdump or dumpcap, and choose its file, or the folder of its rotated files. Findings appear as they happen."
    >
      <UiButton variant="primary" :icon="Activity" @click="runCommand('follow-file')">Follow a file</UiButton>
      <UiButton :icon="FolderSync" @click="runCommand('follow-folder')">Follow a folder</UiButton>
    </EmptyState>
    <template v-else>
      <UiNotice v-if="following.failure || following.isResumed" :tone="following.failure ? 'danger' : 'info'">
        {{ following.failure ?? 'This goes on from where it was last stopped, with what was found until then.' }}
        <template #actions>
          <UiButton small :icon="RotateCcw" @click="following.start(following.file, { fresh: true })"
            >Start afresh</UiButton
          >
        </template>
      </UiNotice>
      <UiNotice v-for="text in following.notices" :key="text" tone="warning">{{ safeText(text) }}</UiNotice>
      <UiPanel v-if="following.status?.timeline.packets.length" title="Traffic" :hint="trafficHint">
        <TimeChart
          passive
          label="Packets a second"
          unit="packets"
          :timeline="following.status.timeline"
          :total="total"
          :layers="[]"
        />
      </UiPanel>
      <UiPanel
        title="Findings"
        :hint="following.findings.length ? `${plural(following.alertCount, 'alert')}; the newest first` : ''"
      >
        <p v-if="!following.findings.length" class="muted">{{ noFindings }}</p>
        <ul v-else class="findings" aria-label="Findings so far">
          <LiveFinding
            v-for="latest in following.findings.slice(0, shown)"
            :key="latest.id"
            :latest="latest"
            :is-ongoing="isOngoing(latest)"
          />
        </ul>
        <UiButton v-if="following.findings.length > shown" variant="ghost" @click="shown += PAGE"
          >Show older findings</UiButton
        >
      </UiPanel>
    </template>
  </ViewFrame>
</template>

<style scoped>
.findings {
  padding: 0;
  list-style: none;
}
</style>
