<script setup lang="ts">
import {
  ArrowLeftRight,
  Binary,
  Copy,
  Download,
  Ellipsis,
  Pencil,
  SearchX,
  ShieldCheck,
  Waypoints,
  X,
} from '@lucide/vue';
import { computed, ref } from 'vue';
import { capitalise, hostName, safeText } from '../../shared/format.ts';
import OtherCases from '../cases/OtherCases.vue';
import { analysisRef, baseCriteria, requestKey } from '../explore/criteria.ts';
import { savePackets } from '../explore/export-packets.ts';
import { hostIcon, KIND_LABELS } from '../explore/host-look.ts';
import { call } from '../ipc.ts';
import NoteEditor from '../notes/NoteEditor.vue';
import SafelistDialog from '../safelist/SafelistDialog.vue';
import DeviceDialog from '../settings/DeviceDialog.vue';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import {
  copyText,
  EmptyState,
  ErrorState,
  LoadingState,
  UiButton,
  UiIconButton,
  UiMenu,
  UiTabs,
  type MenuItem,
} from '../ui/index.ts';
import { useLatest } from '../ui/use-latest.ts';
import HostFindings from './HostFindings.vue';
import HostIdentity from './HostIdentity.vue';
import HostScore from './HostScore.vue';
import HostTraffic from './HostTraffic.vue';
import InspectorSection from './InspectorSection.vue';
import { inspectorTab, TRAFFIC_TABS } from './tab.ts';

const VIEWS = [
  { id: 'graph', title: 'Graph', icon: Waypoints },
  { id: 'flows', title: 'Flows', icon: ArrowLeftRight },
  { id: 'packets', title: 'Packets', icon: Binary },
];

const { hostId } = defineProps<{ hostId: string }>();
const selection = useSelection();
const navigation = useNavigation();
const naming = ref(false);
const safelisting = ref(false);

const {
  value: profile,
  error,
  loading,
} = useLatest(
  () => requestKey(baseCriteria()),
  () => call('explore.host', { ...analysisRef(), id: hostId, criteria: baseCriteria() }),
);
const host = computed(() => profile.value?.host);
const role = computed(() => host.value?.roles[0]?.role ?? null);
const isSingle = computed(() => host.value?.kind === 'device' || host.value?.kind === 'remote');

const tabs = computed(() => [
  { value: 'summary' as const, label: 'Summary' },
  { value: 'peers' as const, label: 'Peers', count: profile.value?.peers.total },
  { value: 'services' as const, label: 'Services' },
  { value: 'flows' as const, label: 'Flows', count: profile.value?.flows.total },
]);

const menu = computed((): MenuItem[] => [
  {
    label: 'Copy the address',
    icon: Copy,
    disabled: !isSingle.value,
    run: () => copyText(host.value!.label, 'Address'),
  },
  {
    label: 'Save its packets…',
    icon: Download,
    run: () => savePackets('packets', { ...baseCriteria(), host: hostId }),
  },
  {
    label: 'Name and criticality…',
    icon: Pencil,
    disabled: !isSingle.value,
    separated: true,
    run: () => (naming.value = true),
  },
  {
    label: 'Add to the safelist…',
    icon: ShieldCheck,
    disabled: !isSingle.value,
    run: () => (safelisting.value = true),
  },
]);
</script>

<template>
  <header class="row">
    <template v-if="host">
      <span class="emblem"><component :is="hostIcon({ kind: host.kind, role })" :size="18" aria-hidden="true" /></span>
      <div class="grow">
        <h2 class="truncate" :title="hostName(host)">
          <bdi>{{ hostName(host) }}</bdi>
        </h2>
        <p class="muted small truncate">
          {{ role ? capitalise(role) : KIND_LABELS[host.kind] }}
          <template v-if="host.names.length">· {{ safeText(host.label) }}</template>
        </p>
      </div>
    </template>
    <span v-else class="grow" />
    <UiIconButton :icon="X" label="Close the inspector" keys="escape" @click="selection.selectHost(null)" />
  </header>
  <template v-if="profile && host">
    <div class="actions row">
      <UiButton
        v-for="view in VIEWS"
        :key="view.id"
        small
        :icon="view.icon"
        :aria-label="`Show its ${view.id}`"
        @click="navigation.go(view.id, { kind: 'host', id: hostId })"
        >{{ view.title }}</UiButton
      >
      <span class="grow" />
      <UiMenu :items="menu"><UiButton variant="ghost" small :icon="Ellipsis" aria-label="More for this host" /></UiMenu>
    </div>
    <UiTabs v-model="inspectorTab" class="tabs" label="Host details" :tabs="tabs">
      <template #summary>
        <HostFindings :host-id="hostId" />
        <HostScore :host="host" :mentioned="profile.mentioned" />
        <HostIdentity :host="host" :mentioned="profile.mentioned" />
        <InspectorSection title="Notes"><NoteEditor :subject="{ kind: 'host', id: hostId }" /></InspectorSection>
        <InspectorSection v-if="isSingle" title="Other cases"><OtherCases :host="host" /></InspectorSection>
      </template>
      <template v-for="tab in TRAFFIC_TABS" :key="tab" #[tab]><HostTraffic :profile="profile" :tab="tab" /></template>
    </UiTabs>
    <DeviceDialog v-model:open="naming" :host="host" />
    <SafelistDialog v-if="safelisting" v-model:open="safelisting" :host="host" />
  </template>
  <LoadingState v-else-if="loading" />
  <ErrorState v-else-if="error" title="The host cannot be shown" :error="error" />
  <EmptyState v-else :icon="SearchX" title="Not in this analysis" :text="`It has no host ${safeText(hostId)}.`" />
</template>

<style scoped>
header {
  flex: none;
  gap: 10px;
  height: 58px;
  padding: 0 var(--space-2) 0 var(--space-4);
}
h2 {
  font-size: 14px;
  line-height: 1.3;
}
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 34px;
  height: 34px;
  border-radius: var(--radius);
  background: var(--pressed);
}
.actions {
  gap: 6px;
  padding: 0 10px var(--space-1) var(--space-4);
}
.tabs {
  flex: 1;
}
.tabs :deep(.ui-tab-list) {
  padding: 0 var(--space-4);
}
.tabs :deep(.ui-tab-panel) {
  position: relative;
  padding: 0;
  overflow: auto;
}
</style>
