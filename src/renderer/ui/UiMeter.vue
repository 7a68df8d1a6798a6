<script setup lang="ts">
const { colour = 'var(--accent)' } = defineProps<{ share: number; colour?: string }>();
</script>

<template>
  <span class="ui-meter" aria-hidden="true">
    <span v-if="share > 0" :style="{ width: `${Math.min(share, 1) * 100}%`, background: colour }" />
  </span>
</template>

<style scoped>
.ui-meter {
  display: flex;
  min-width: 32px;
  height: 5px;
  border-radius: 3px;
  background: var(--hover);
}
.ui-meter span {
  min-width: 2px;
  border-radius: inherit;
}
</style>
