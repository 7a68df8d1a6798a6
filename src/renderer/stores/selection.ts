import { defineStore } from 'pinia';
import { ref } from 'vue';

/** One selection for all views. A selected host is shown in the inspector. */
export const useSelection = defineStore('selection', () => {
  const hostId = ref<string | null>(null);
  const findingId = ref<string | null>(null);

  function selectHost(id: string | null): void {
    hostId.value = id;
  }

  function selectFinding(id: string | null): void {
    findingId.value = id;
  }

  function clear(): void {
    hostId.value = findingId.value = null;
  }

  return { hostId, findingId, selectHost, selectFinding, clear };
});
