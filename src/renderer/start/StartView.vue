<script setup lang="ts">
import { ViewFrame } from '../ui/index.ts';
</script>

<template>
  <ViewFrame title="Start" />
</template>
