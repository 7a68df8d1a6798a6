import { shallowRef, watch, type ShallowRef } from 'vue';

interface Latest<Value> {
  value: ShallowRef<Value | null>;
  error: ShallowRef<unknown>;
  loading: ShallowRef<boolean>;
}

/** Loads again whenever the inputs change. One request runs at a time, and changes meanwhile cost only one more. */
export function useLatest<Value>(inputs: () => unknown, load: () => Promise<Value> | null): Latest<Value> {
  const latest: Latest<Value> = { value: shallowRef(null), error: shallowRef(null), loading: shallowRef(false) };
  let stale = false;

  async function refresh(): Promise<void> {
    stale = true;
    if (latest.loading.value) return;
    latest.loading.value = true;
    while (stale) {
      stale = false;
      const [outcome] = await Promise.allSettled([load()]);
      if (stale) continue;
      latest.value.value = outcome.status === 'fulfilled' ? outcome.value : null;
      latest.error.value = outcome.status === 'rejected' ? outcome.reason : null;
    }
    latest.loading.value = false;
  }

  watch(inputs, refresh, { immediate: true });
  return latest;
}
