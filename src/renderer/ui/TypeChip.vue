<script setup lang="ts">
import { ATTACK_TYPE_LABELS, type AttackType } from '../../shared/attack-types.ts';
import { ATTACK_TYPE_ICONS } from './icons.ts';

defineProps<{ type: AttackType; iconOnly?: boolean }>();
</script>

<template>
  <span class="type-chip" :title="iconOnly ? ATTACK_TYPE_LABELS[type] : undefined">
    <span class="swatch" :style="{ color: `var(--type-${type})` }">
      <component :is="ATTACK_TYPE_ICONS[type]" :size="13" aria-hidden="true" />
    </span>
    <span :class="{ 'visually-hidden': iconOnly }">{{ ATTACK_TYPE_LABELS[type] }}</span>
  </span>
</template>

<style scoped>
.type-chip {
  position: relative;
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  vertical-align: middle;
  white-space: nowrap;
}
.swatch {
  display: grid;
  place-items: center;
  width: 19px;
  height: 19px;
  border-radius: 5px;
  background: color-mix(in srgb, currentColor 16%, transparent);
}
.swatch svg {
  stroke-width: 2.25;
}
</style>
