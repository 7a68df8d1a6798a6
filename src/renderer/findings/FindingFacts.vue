<script setup lang="ts">
import type { Finding } from '../../shared/analysis.ts';
import {
  formatBytes,
  formatDuration,
  formatList,
  formatNumber,
  formatService,
  formatSpan,
  plural,
  safeText,
} from '../../shared/format.ts';
import { technique } from '../../shared/techniques.ts';
import Sparkline from '../charts/Sparkline.vue';
import { usePreferences } from '../stores/preferences.ts';
import HostChips from './HostChips.vue';

defineProps<{ finding: Finding; threshold: number }>();
const preferences = usePreferences();
</script>

<template>
  <dl class="facts">
    <template v-if="finding.sources.length"
      ><dt>From</dt>
      <dd><HostChips :ids="finding.sources" /></dd
    ></template>
    <template v-if="finding.targets.length"
      ><dt>To</dt>
      <dd><HostChips :ids="finding.targets" /></dd
    ></template>
    <template v-if="finding.service"
      ><dt>Service</dt>
      <dd>{{ formatService(finding.service) }}</dd></template
    >
    <template v-if="finding.domain"
      ><dt>Domain</dt>
      <dd>{{ safeText(finding.domain) }}</dd></template
    >
    <dt>When</dt>
    <dd>
      {{ formatSpan(finding.start, finding.end, preferences.zone) }}
      <span class="muted">· {{ formatDuration(finding.end - finding.start) }}</span>
      <span v-if="finding.episodes.length > 1" class="muted"> · {{ plural(finding.episodes.length, 'episode') }}</span>
    </dd>
    <dt>Volume</dt>
    <dd class="row wrap">
      <span
        >{{ plural(finding.packets, 'packet') }} <span class="muted">· {{ formatBytes(finding.bytes) }}</span></span
      >
      <span class="course" title="Its packets over the whole capture"
        ><Sparkline :values="finding.series" :colour="`var(--type-${finding.type})`"
      /></span>
    </dd>
    <dt>Model score</dt>
    <dd>
      {{ formatNumber(finding.score) }}
      <span class="muted"
        >· {{ finding.score > threshold ? 'above' : 'below' }} the threshold of {{ formatNumber(threshold) }}</span
      >
    </dd>
    <template v-if="finding.sites.length"
      ><dt>Sites</dt>
      <dd>{{ safeText(formatList(finding.sites)) }}</dd></template
    >
    <template v-if="finding.techniques.length">
      <dt>ATT&amp;CK</dt>
      <dd>
        <div v-for="id in finding.techniques" :key="id">
          {{ technique(id).name }} <span class="muted">· {{ id }}</span>
        </div>
      </dd>
    </template>
  </dl>
</template>

<style scoped>
.course {
  width: 140px;
  margin-left: var(--space-2);
}
</style>
