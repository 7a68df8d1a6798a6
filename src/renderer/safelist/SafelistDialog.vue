<script setup lang="ts">
import { computed, reactive, useId, watch } from 'vue';
import type { Finding, Host } from '../../shared/analysis.ts';
import { ATTACK_TYPE_LABELS, ATTACK_TYPES, type AttackType } from '../../shared/attack-types.ts';
import type { RuleSide } from '../../shared/case-terms.ts';
import { plural } from '../../shared/format.ts';
import { canonicalAddress, canonicalDomain, canonicalRange, canonicalService } from '../../shared/identifiers.ts';
import { describeRule, ruleHides, type RuleDraft } from '../../shared/safelist.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiButton, UiDialog, UiField, UiInput, UiNotice, UiSelect } from '../ui/index.ts';
import { useSubmission } from '../ui/submission.ts';
import FindingLines from './FindingLines.vue';
import { addRule, suggestRule } from './rules.ts';

const TYPES = [
  { value: null, label: 'Any type' },
  ...ATTACK_TYPES.map((value) => ({ value, label: ATTACK_TYPE_LABELS[value] })),
];
const SIDES: { value: RuleSide; label: string }[] = [
  { value: 'source', label: 'The source' },
  { value: 'target', label: 'The target' },
  { value: 'either', label: 'Source or target' },
];

const props = defineProps<{ finding?: Finding; host?: Host }>();
const open = defineModel<boolean>('open', { required: true });
const workspace = useWorkspace();
const formId = useId();
const form = reactive({
  party: '',
  side: 'source' as RuleSide,
  type: null as AttackType | null,
  service: '',
  domain: '',
  reason: '',
});

/** Undefined for an empty field, and null for one that makes no sense. */
const read = (text: string, canonical: (text: string) => string | null): string | null | undefined =>
  text.trim() ? canonical(text.trim()) : undefined;

const conditions = computed(() => ({
  ...(form.party.includes('/')
    ? { range: read(form.party, canonicalRange) }
    : { device: read(form.party, canonicalAddress) }),
  service: read(form.service, canonicalService),
  domain: read(form.domain, canonicalDomain),
  type: form.type ?? undefined,
}));
const draft = computed(() => {
  const values = Object.values(conditions.value);
  return values.includes(null) || !values.some(Boolean)
    ? null
    : ({ ...conditions.value, side: form.side, reason: form.reason } as RuleDraft);
});
const hides = computed(() =>
  workspace.findings.filter((finding) => draft.value && ruleHides(draft.value, finding, workspace.hostsById)),
);
const partyError = computed(() =>
  Object.values(conditions.value)[0] === null ? 'Not an IP address, MAC address or range' : null,
);

const { submit, error } = useSubmission(async () => {
  if (!draft.value) return;
  await addRule(draft.value);
  open.value = false;
});

function fillIn(): void {
  const {
    device,
    range,
    type = null,
    service = '',
    domain = '',
  } = suggestRule(workspace.hostsById, props.finding, props.host);
  Object.assign(form, { party: device ?? range ?? '', side: 'source', type, service, domain, reason: '' });
  error.value = null;
}
watch(open, (isOpen) => isOpen && fillIn(), { immediate: true });
</script>

<template>
  <UiDialog
    v-model:open="open"
    title="Add to the safelist"
    description="Findings that meet every condition are hidden in all cases, reports and the command line."
  >
    <form :id="formId" class="fields" @submit.prevent="submit">
      <UiField class="whole" label="Reason">
        <UiInput v-model="form.reason" required maxlength="1000" placeholder="Why this is expected" />
      </UiField>
      <UiField label="Device or range" :error="partyError">
        <UiInput v-model="form.party" placeholder="IP, MAC or 10.0.0.0/24" />
      </UiField>
      <UiField label="When it is"><UiSelect v-model="form.side" :options="SIDES" :disabled="!form.party" /></UiField>
      <UiField label="Attack type"><UiSelect v-model="form.type" :options="TYPES" /></UiField>
      <UiField label="Service" :error="conditions.service === null ? 'Not a port or a service name' : null">
        <UiInput v-model="form.service" placeholder="Any, or such as tcp/443" />
      </UiField>
      <UiField class="whole" label="Domain" :error="conditions.domain === null ? 'Not a domain name' : null">
        <UiInput v-model="form.domain" placeholder="Any, or such as example.com (covers the names under it)" />
      </UiField>
    </form>
    <section class="effect stack" aria-label="Effect of the rule">
      <p v-if="!draft" class="muted">Give at least one condition.</p>
      <template v-else>
        <p>
          <strong>{{ describeRule(draft) }}</strong>
          <span v-if="workspace.analysis" class="muted">
            hides {{ plural(hides.length, 'finding') }} in this analysis</span
          >
        </p>
        <FindingLines v-if="hides.length" :findings="hides" :limit="4" />
      </template>
    </section>
    <UiNotice v-if="draft && form.party && form.side !== 'source'" tone="warning">
      This also hides attacks on it, whoever makes them.
    </UiNotice>
    <UiNotice v-else-if="draft && !form.party && !form.domain" tone="warning">
      Without a device, range or domain, this holds for every attacker.
    </UiNotice>
    <UiNotice v-if="error" tone="danger">{{ error }}</UiNotice>
    <template #footer>
      <UiButton @click="open = false">Cancel</UiButton>
      <UiButton variant="primary" type="submit" :form="formId" :disabled="!draft">Add rule</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-3);
}
.whole {
  grid-column: 1 / -1;
}
.effect {
  gap: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  overflow-wrap: anywhere;
}
</style>
