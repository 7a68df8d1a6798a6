import { ref } from 'vue';

export const TRAFFIC_TABS = ['peers', 'services', 'flows'] as const;
export type TrafficTab = (typeof TRAFFIC_TABS)[number];

/** Stays as it is from one host to the next. */
export const inspectorTab = ref<'summary' | TrafficTab>('summary');
