<script setup lang="ts">
defineProps<{ parts: { amount: number; colour: string }[] }>();
</script>

<template>
  <span class="ui-stacked-bar" aria-hidden="true">
    <template v-for="({ amount, colour }, index) in parts" :key="index">
      <span v-if="amount" :style="{ flexGrow: amount, background: colour }" />
    </template>
  </span>
</template>

<style scoped>
.ui-stacked-bar {
  display: flex;
  gap: 2px;
  min-width: 48px;
  height: 6px;
}
.ui-stacked-bar span {
  min-width: 3px;
  border-radius: 3px;
}
</style>
