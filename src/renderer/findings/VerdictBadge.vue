<script setup lang="ts">
import { VERDICT_LABELS, type VerdictKind } from '../../shared/case-terms.ts';
import { UiBadge } from '../ui/index.ts';

defineProps<{ verdict: VerdictKind }>();
</script>

<template>
  <UiBadge :tone="verdict === 'confirmed' ? 'danger' : undefined">{{ VERDICT_LABELS[verdict] }}</UiBadge>
</template>
