<script setup lang="ts">
import { ArrowLeft, ArrowLeftRight, ArrowRight } from '@lucide/vue';
import { computed } from 'vue';
import { formatBytes, formatCount, formatService, plural } from '../../shared/format.ts';
import type { FlowRow, HostProfile, ServiceUse } from '../../shared/queries.ts';
import { useFilterTexts } from '../explore/criteria.ts';
import HostLabel from '../explore/HostLabel.vue';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { showPacketsOfFlow } from '../tables/open-flow.ts';
import { TypeChip } from '../ui/index.ts';
import InspectorSection from './InspectorSection.vue';
import type { TrafficTab } from './tab.ts';

const DIRECTIONS = {
  out: { icon: ArrowRight, label: 'It contacts' },
  in: { icon: ArrowLeft, label: 'It is contacted by' },
  both: { icon: ArrowLeftRight, label: 'Both ways with' },
};

const { profile } = defineProps<{ profile: HostProfile; tab: TrafficTab }>();
const selection = useSelection();
const navigation = useNavigation();
const { texts } = useFilterTexts();

const serviceLists = computed(() => [
  { title: 'Offers', list: profile.offered, none: 'No port answered.' },
  { title: 'Uses', list: profile.used, none: 'It started no conversation.' },
]);

const isClient = (flow: FlowRow): boolean => flow.client.host.id === profile.host.id;
const showAll = (view: string): void => navigation.go(view, { kind: 'host', id: profile.host.id });

function showService({ protocol, port }: ServiceUse): void {
  showAll('flows');
  texts.flows = port === null ? protocol : `${protocol} and dst port ${port}`;
}
</script>

<template>
  <InspectorSection v-if="tab === 'peers'" title="Peers, by bytes">
    <ul class="lines">
      <li v-for="peer in profile.peers.rows" :key="peer.host.id">
        <button type="button" class="inspector-line row" @click="selection.selectHost(peer.host.id)">
          <component
            :is="DIRECTIONS[peer.direction].icon"
            :size="12"
            class="muted"
            role="img"
            :aria-label="DIRECTIONS[peer.direction].label"
          />
          <HostLabel :host="peer.host" class="grow" />
          <span class="muted small number">{{ plural(peer.flows, 'flow') }}</span>
          <span class="bytes small number">{{ formatBytes(peer.bytes) }}</span>
        </button>
      </li>
    </ul>
    <button v-if="profile.peers.total > profile.peers.rows.length" type="button" class="link" @click="showAll('hosts')">
      Show all {{ formatCount(profile.peers.total) }} peers
    </button>
  </InspectorSection>

  <template v-else-if="tab === 'services'">
    <InspectorSection v-for="{ title, list, none } in serviceLists" :key="title" :title="title">
      <ul v-if="list.total" class="lines">
        <li v-for="service in list.rows" :key="`${service.protocol} ${service.port}`">
          <button type="button" class="inspector-line row" @click="showService(service)">
            <span class="grow truncate">{{ formatService(service) }}</span>
            <span class="muted small number">{{ plural(service.flows, 'flow') }}</span>
            <span class="bytes small number">{{ formatBytes(service.bytes) }}</span>
          </button>
        </li>
      </ul>
      <p v-else class="muted">{{ none }}</p>
      <button v-if="list.total > list.rows.length" type="button" class="link" @click="showAll('flows')">
        And {{ formatCount(list.total - list.rows.length) }} more, in its flows
      </button>
    </InspectorSection>
  </template>

  <InspectorSection v-else title="Flows, by bytes">
    <ul class="lines">
      <li v-for="flow in profile.flows.rows" :key="flow.number">
        <button type="button" class="inspector-line row" title="Show its packets" @click="showPacketsOfFlow(flow)">
          <component
            :is="DIRECTIONS[isClient(flow) ? 'out' : 'in'].icon"
            :size="12"
            class="muted"
            role="img"
            :aria-label="DIRECTIONS[isClient(flow) ? 'out' : 'in'].label"
          />
          <HostLabel :host="(isClient(flow) ? flow.server : flow.client).host" class="grow" />
          <TypeChip v-if="flow.attack" :type="flow.attack" icon-only />
          <span class="muted small">{{ flow.protocol }}</span>
          <span class="bytes small number">{{ formatBytes(flow.bytesOut + flow.bytesIn) }}</span>
        </button>
      </li>
    </ul>
    <button v-if="profile.flows.total > profile.flows.rows.length" type="button" class="link" @click="showAll('flows')">
      Show all {{ formatCount(profile.flows.total) }} flows
    </button>
  </InspectorSection>
</template>

<style scoped>
.bytes {
  flex: none;
  width: 54px;
}
</style>
