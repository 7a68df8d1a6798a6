import { behaviour } from './behaviour.ts';
import type { FeatureSet } from './feature-set.ts';
import { paper } from './paper.ts';

export const FEATURE_SETS = { behaviour, paper } satisfies Record<string, FeatureSet>;
export type FeatureSetName = keyof typeof FEATURE_SETS;
