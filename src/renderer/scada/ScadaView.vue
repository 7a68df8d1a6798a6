<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue';
import { computed, ref } from 'vue';
import { isAlert } from '../../shared/attack-types.ts';
import { formatCount, formatList, plural, safeText } from '../../shared/format.ts';
import { hostText, matchesAll } from '../findings/search.ts';
import { useFilters } from '../stores/filters.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { EmptyState, HostChip, UiButton, UiInput, UiSwitch, ViewFrame } from '../ui/index.ts';
import { byConsequence, EFFECT_LOOKS, EFFECTS, tally } from './control.ts';
import EffectBar from './EffectBar.vue';
import LinkRow from './LinkRow.vue';

const PAGE = 100;

const filters = useFilters();
const workspace = useWorkspace();
const query = ref('');
const changesOnly = ref(false);
const limit = ref(PAGE);

const all = computed(() =>
  (workspace.analysis?.controlLinks ?? [])
    .map((link, index) => {
      const hosts = [link.master, link.outstation].map((id) => workspace.hostsById.get(id));
      const text = [
        link.master,
        link.outstation,
        link.protocol,
        ...hosts.map((host) => host && hostText(host)),
        ...link.operations.map(({ name }) => name),
      ].join(' ');
      const findings = workspace.findings.filter(
        ({ sources, targets }) => sources.includes(link.master) && targets.includes(link.outstation),
      );
      return { link, index, text, findings, sums: tally([link]) };
    })
    .sort(
      (a, b) => Number(b.findings.some(isAlert)) - Number(a.findings.some(isAlert)) || byConsequence(a.sums, b.sums),
    ),
);
const rows = computed(() =>
  all.value.filter(
    ({ link, sums, text }) =>
      (!filters.time || (link.start <= filters.time.end && link.end >= filters.time.start)) &&
      (!changesOnly.value || sums.write + sums.restart > 0) &&
      matchesAll(text, query.value),
  ),
);
const byMaster = computed(() => Map.groupBy(rows.value.slice(0, limit.value), ({ link }) => link.master));
const totals = computed(() => tally(rows.value.map(({ link }) => link)));
const sentence = computed(() => {
  const distinct = (field: 'master' | 'outstation' | 'protocol'): string[] => [
    ...new Set(rows.value.map(({ link }) => link[field])),
  ];
  const [masters, outstations] = [distinct('master').length, distinct('outstation').length];
  return `${plural(masters, 'master')} sent ${plural(totals.value.requests, 'request')} to ${plural(outstations, 'outstation')} over ${formatList(distinct('protocol'))}.`;
});
const againstBaseline = computed(() => {
  if (!rows.value.some(({ link }) => link.baseline))
    return 'With a baseline of this site, new links and commands would be marked here.';
  const baseline = `the baseline “${safeText(workspace.analysis!.model.name)}”`;
  const { length } = rows.value.filter(({ link }) => link.baseline === 'new');
  return length ? `${plural(length, 'link is', 'links are')} not in ${baseline}.` : `Every link is in ${baseline}.`;
});
</script>

<template>
  <ViewFrame title="SCADA" hint="Who commands whom">
    <template #actions>
      <UiSwitch v-model="changesOnly" label="Only writes and restarts" />
      <UiInput
        v-model="query"
        class="search"
        :icon="Search"
        aria-label="Search control links"
        placeholder="Host, protocol or operation"
      />
    </template>
    <EmptyState
      v-if="!rows.length"
      :icon="SearchX"
      title="No control link matches"
      text="Change the search or the filters."
    />
    <template v-else>
      <section class="totals stack" aria-label="Totals">
        <div>
          <h2>{{ sentence }}</h2>
          <p class="muted">{{ againstBaseline }}</p>
        </div>
        <EffectBar :tally="totals" />
        <ul class="legend row wrap">
          <li v-for="effect in EFFECTS" :key="effect" class="row">
            <span class="key" :style="{ background: EFFECT_LOOKS[effect].colour }" />
            <span class="muted">{{ EFFECT_LOOKS[effect].label }}</span><strong>{{
              formatCount(totals[effect])
            }}</strong>
          </li>
        </ul>
      </section>
      <section
        v-for="[master, members] in byMaster"
        :key="master"
        class="master"
        :aria-label="`Master ${workspace.nameOf(master)}`"
      >
        <h3 class="row"><span class="eyebrow">Master</span><HostChip :id="master" with-address /></h3>
        <table class="table">
          <thead>
            <tr>
              <th class="outstation">Outstation</th>
              <th class="protocol">Protocol</th>
              <th>Requests</th>
              <th
                v-for="heading in ['Reads', 'Writes', 'Restarts', 'Errors', 'Volume', 'Duration', 'Polled every']"
                :key="heading"
                class="number"
                :class="{ time: ['Duration', 'Polled every'].includes(heading) }"
              >
                {{ heading }}
              </th>
            </tr>
          </thead>
          <tbody>
            <LinkRow
              v-for="{ link, index, sums, findings } in members"
              :key="index"
              :link="link"
              :tally="sums"
              :findings="findings"
            />
          </tbody>
        </table>
      </section>
      <UiButton v-if="rows.length > limit" @click="limit += PAGE"
        >Show more of {{ plural(rows.length, 'link') }}</UiButton
      >
    </template>
  </ViewFrame>
</template>

<style scoped>
.search {
  width: 220px;
  margin-left: var(--space-2);
}
.totals {
  padding-bottom: var(--space-2);
}
h2 {
  font-size: var(--text-lg);
}
.legend {
  gap: var(--space-1) var(--space-5);
}
.master {
  padding: var(--space-3) var(--space-3) var(--space-1);
  overflow-x: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
}
h3 {
  padding: 0 var(--space-2) var(--space-1);
}
table {
  min-width: 940px;
  table-layout: fixed;
}
.outstation {
  width: 26%;
}
.protocol {
  width: 10%;
}
.time {
  width: 96px;
}
</style>
