<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { ATTACK_TYPE_LABELS, isAlert } from '../../shared/attack-types.ts';
import { plural, safeText } from '../../shared/format.ts';
import { useFindingList } from '../findings/finding-list.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { HostChip, TypeChip, UiPanel } from '../ui/index.ts';
import { attacksOf, OTHERS, type Attack } from './breakdown.ts';

const HOSTS_SHOWN = 9;
const ROW = 32;
const SIDES = ['source', 'target'] as const;

const filters = useFilters();
const list = useFindingList();
const navigation = useNavigation();
const workspace = useWorkspace();
const pointed = shallowRef<((attack: Attack) => boolean) | null>(null);

const alerts = computed(() =>
  filters.findings.filter((finding) => isAlert(finding) && !workspace.isDismissed(finding.id)),
);
const attacks = computed(() => attacksOf(alerts.value, workspace.hostsById, HOSTS_SHOWN));
const columns = computed(() => {
  const column = (side: 'source' | 'target'): (string | null)[] =>
    [...new Set(attacks.value.map((attack) => attack[side]))].sort((a, b) => Number(!a) - Number(!b));
  return { source: column('source'), target: column('target') };
});
const height = computed(() => Math.max(columns.value.source.length, columns.value.target.length) * ROW);

/** Lines that end at the same host fan out a little, so that none hides another. */
function endOf(attack: Attack, side: 'source' | 'target'): number {
  const column = columns.value[side];
  const siblings = attacks.value.filter((other) => other[side] === attack[side]);
  const fan = (siblings.indexOf(attack) - (siblings.length - 1) / 2) * Math.min(4, 16 / siblings.length);
  return ((column.indexOf(attack[side]) + 0.5) * height.value) / column.length + fan;
}

const lines = computed(() =>
  attacks.value.map((attack) => {
    const [from, to] = [endOf(attack, 'source'), endOf(attack, 'target')];
    const { findings, type } = attack;
    const label =
      findings.length > 1 ? `${ATTACK_TYPE_LABELS[type]}: ${plural(findings.length, 'finding')}` : findings[0].title;
    return { attack, label: safeText(label), path: `M0 ${from}C50 ${from} 50 ${to} 100 ${to}` };
  }),
);

function open({ findings, type }: Attack): void {
  filters.types = [type];
  list.reset();
  navigation.showFinding(findings[0].id);
}
</script>

<template>
  <UiPanel title="Who attacked whom" hint="Open alerts. Click a line for its findings">
    <p v-if="!alerts.length" class="muted">Nobody is accused: the findings shown are minor or dismissed.</p>
    <div v-else class="map">
      <template v-for="side in SIDES" :key="side">
        <span :class="side" class="eyebrow">{{ side === 'source' ? 'Attackers' : 'Targets' }}</span>
        <ul :class="side" :aria-label="side === 'source' ? 'Attackers' : 'Targets'">
          <li
            v-for="id in columns[side]"
            :key="String(id)"
            class="row"
            @pointerenter="pointed = (attack) => attack[side] === id"
            @pointerleave="pointed = null"
          >
            <HostChip v-if="id" :id="id" with-address />
            <span v-else class="muted small">{{ id === OTHERS ? 'Other hosts' : 'Many hosts' }}</span>
          </li>
        </ul>
      </template>
      <svg :viewBox="`0 0 100 ${height}`" :height="height" preserveAspectRatio="none" aria-hidden="true">
        <g
          v-for="{ attack, label, path } in lines"
          :key="path + attack.type"
          :class="{ faded: pointed && !pointed(attack) }"
          :stroke="`var(--type-${attack.type})`"
          @pointerenter="pointed = (other) => other === attack"
          @pointerleave="pointed = null"
          @click="open(attack)"
        >
          <title>{{ label }}</title>
          <path :d="path" stroke="transparent" stroke-width="12" />
          <path :d="path" stroke-width="2.5" />
        </g>
      </svg>
    </div>
    <div class="legend row wrap small muted">
      <TypeChip v-for="type in new Set(attacks.map((attack) => attack.type))" :key="type" :type="type" />
      <span v-if="!workspace.analysis!.killChains.length" class="no-chain">
        No kill chain: no host links one stage to the next, such as a scan followed by a break-in.
      </span>
    </div>
  </UiPanel>
</template>

<style scoped>
.map {
  display: grid;
  grid-template-columns: fit-content(42%) minmax(60px, 1fr) fit-content(38%);
  gap: var(--space-1) 6px;
}
.map > ul {
  display: grid;
  grid-row: 2;
  grid-template-columns: minmax(0, 1fr);
  min-width: 0;
}
.map > span {
  grid-row: 1;
}
.source {
  grid-column: 1;
}
.target {
  grid-column: 3;
}
li button {
  flex: 1;
  max-width: 100%;
}
svg {
  grid-area: 2 / 2;
  width: 100%;
  fill: none;
}
path {
  vector-effect: non-scaling-stroke;
}
g {
  cursor: pointer;
  transition: opacity var(--quick);
}
.faded {
  opacity: 0.15;
}
.no-chain {
  margin-left: auto;
}
.legend {
  gap: var(--space-1) var(--space-4);
  margin-top: var(--space-3);
}
</style>
