<script setup lang="ts">
import { computed } from 'vue';
import type { Host } from '../../shared/analysis.ts';
import { capitalise, formatBytes, formatSpan, plural, safeText } from '../../shared/format.ts';
import type { HostRef } from '../../shared/queries.ts';
import HostLabel from '../explore/HostLabel.vue';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { messageOf, UiNotice } from '../ui/index.ts';
import { useLatest } from '../ui/use-latest.ts';
import InspectorSection from './InspectorSection.vue';

const MOST_LISTED = 8;

const { host, mentioned } = defineProps<{ host: Host; mentioned: HostRef[] }>();
const preferences = usePreferences();
const workspace = useWorkspace();
const selection = useSelection();

const { value: location, error: locationError } = useLatest(
  () => preferences.settings.geoIpFile,
  () =>
    preferences.settings.geoIpFile && host.kind === 'remote' && host.addresses.length
      ? call('explore.locate', host.addresses[0])
      : null,
);

const sender = computed(() => mentioned.find(({ id }) => id === host.members?.sender));
const joined = (parts: unknown[], separator: string): string[] => [parts.filter(Boolean).join(separator)];
const volume = ({ bytes, packets }: Host['sent']): string[] => [
  `${formatBytes(bytes)} in ${plural(packets, 'packet')}`,
];

const facts = computed(() => {
  const place = location.value;
  const all: [string, string[]][] = [
    ['Members', [host.members ? plural(host.members.count, 'address', 'addresses') : '']],
    [host.members ? 'Such as' : 'Address', host.addresses],
    ['MAC', host.macs],
    ['Vendor', [host.vendor ?? '']],
    ['Name', host.names.map(({ name, source }) => `${name} (${source})`)],
    ['Location', joined([place?.city, place?.country], ', ')],
    ['Network', joined([place?.asn && `AS${place.asn}`, place?.organisation], ' ')],
    ['Subnet', [host.subnet ?? '']],
    ['Site', host.sites],
    ['Community', [String(host.community)]],
    ['Criticality', [capitalise(workspace.criticality?.get(host.id) ?? '')]],
    ['Seen', [formatSpan(host.firstSeen, host.lastSeen, preferences.zone)]],
    ['Sent', volume(host.sent)],
    ['Received', volume(host.received)],
  ];
  return all.filter(([, values]) => values[0]);
});

const evidence = computed(() => {
  const named = host.identity.length
    ? []
    : host.names.filter(({ frame }) => frame).map(({ source, frame }) => `${source} gives its name in frame ${frame}.`);
  return [...host.identity, ...named, ...host.roles.map(({ role, evidence }) => `${capitalise(role)}: ${evidence}`)];
});
</script>

<template>
  <InspectorSection title="Identity">
    <dl class="facts small">
      <template v-if="sender">
        <dt>Sent by</dt>
        <dd>
          <button type="button" class="link" @click="selection.selectHost(sender.id)">
            <HostLabel :host="sender" with-address />
          </button>
        </dd>
      </template>
      <template v-for="[name, values] in facts" :key="name">
        <dt>{{ name }}</dt>
        <dd>
          <div v-for="value in values.slice(0, MOST_LISTED)" :key="value">
            <bdi>{{ safeText(value) }}</bdi>
          </div>
          <div v-if="values.length > MOST_LISTED" class="muted">and {{ values.length - MOST_LISTED }} more</div>
        </dd>
      </template>
    </dl>
    <UiNotice v-if="locationError" tone="warning">{{ messageOf(locationError) }}</UiNotice>
    <template v-if="evidence.length">
      <h4 class="eyebrow">How we know</h4>
      <ul class="bullets small">
        <li v-for="line in evidence" :key="line">{{ safeText(line) }}</li>
      </ul>
    </template>
  </InspectorSection>
</template>
