<script setup lang="ts">
import { ArrowRight, ShieldAlert, ShieldCheck, ShieldQuestionMark } from '@lucide/vue';
import { computed } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import { isAlert } from '../../shared/attack-types.ts';
import { safeText } from '../../shared/format.ts';
import { headlineOf } from '../../shared/headline.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiButton } from '../ui/index.ts';

const ICONS = { attack: ShieldAlert, clear: ShieldCheck, unknown: ShieldQuestionMark };

const { analysis } = defineProps<{ analysis: Analysis }>();
const workspace = useWorkspace();
const navigation = useNavigation();

const headline = computed(() => {
  const findings = analysis.findings.filter(({ id }) => !workspace.isDismissed(id));
  const setAside = workspace.stored!.findings.filter(isAlert).length - findings.filter(isAlert).length;
  return headlineOf({ ...analysis, findings }, setAside);
});
const colour = computed(() => {
  const { finding, tone } = headline.value;
  return finding ? `var(--severity-${finding.severity})` : `var(--${tone === 'clear' ? 'success' : 'warning'})`;
});
</script>

<template>
  <section class="verdict" aria-label="Verdict">
    <span class="emblem" :style="{ color: colour }"
      ><component :is="ICONS[headline.tone]" :size="22" aria-hidden="true"
    /></span>
    <div class="grow">
      <h2>{{ headline.sentence }}</h2>
      <p class="muted">{{ safeText(headline.finding?.summary ?? '') }} {{ headline.detail }}</p>
    </div>
    <UiButton v-if="headline.finding" variant="primary" @click="navigation.showFinding(headline.finding.id)">
      Investigate<ArrowRight aria-hidden="true" />
    </UiButton>
    <UiButton v-else-if="headline.tone === 'clear'" @click="navigation.go('graph')"
      >Explore the network<ArrowRight aria-hidden="true"
    /></UiButton>
  </section>
</template>

<style scoped>
.verdict {
  display: flex;
  align-items: center;
  gap: var(--space-4);
  padding: var(--space-1) 0 var(--space-2);
  overflow-wrap: anywhere;
}
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 44px;
  height: 44px;
  border-radius: var(--radius-lg);
  background: color-mix(in srgb, currentColor 13%, transparent);
}
h2 {
  font-size: var(--text-xl);
  letter-spacing: -0.015em;
  line-height: 1.3;
}
p {
  max-width: 130ch;
  margin-top: 2px;
}
</style>
