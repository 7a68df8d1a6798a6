<script setup lang="ts">
import { UiStackedBar } from '../ui/index.ts';
import { EFFECT_LOOKS, EFFECTS, type Tally } from './control.ts';

defineProps<{ tally: Tally }>();
</script>

<template>
  <UiStackedBar :parts="EFFECTS.map((effect) => ({ amount: tally[effect], colour: EFFECT_LOOKS[effect].colour }))" />
</template>
