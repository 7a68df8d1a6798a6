<script setup lang="ts">
const text = defineModel<string>({ default: '' });
</script>

<template>
  <textarea v-model="text" class="control" />
</template>

<style scoped>
textarea {
  display: block;
  width: 100%;
  min-height: 56px;
  max-height: 50vh;
  padding: 6px var(--space-2);
  field-sizing: content;
  resize: none;
}
</style>
