<script setup lang="ts">
import { shallowRef } from 'vue';
import type { CaseSummary } from '../../shared/cases.ts';
import CaseRow from '../cases/CaseRow.vue';
import { call } from '../ipc.ts';
import { useNavigation } from '../stores/navigation.ts';
import { attempt, UiButton } from '../ui/index.ts';

const SHOWN = 7;

const navigation = useNavigation();
const cases = shallowRef<CaseSummary[]>([]);

void attempt(async () => (cases.value = await call('cases.list', { limit: SHOWN })));
</script>

<template>
  <section v-if="cases.length" aria-label="Recent cases">
    <div class="heading row">
      <h2 class="grow eyebrow">Recent cases</h2>
      <UiButton small variant="ghost" @click="navigation.go('cases')">All cases</UiButton>
    </div>
    <ul class="cases">
      <li v-for="summary in cases" :key="summary.id">
        <button type="button" @click="attempt(() => navigation.openCase(summary.id))">
          <CaseRow :summary="summary" />
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
.heading {
  padding: 0 0 var(--space-1) var(--space-2);
}
.cases {
  container: view / inline-size;
}
li {
  border-top: 1px solid var(--border);
}
li button {
  display: block;
  width: 100%;
  padding: 0 var(--space-2);
}
li button:hover {
  background: var(--hover);
}
</style>
