import { ATTACK_TYPE_LABELS } from '../../shared/attack-types.ts';
import { ATTACK_TYPE_COLOURS, NEUTRAL_COLOURS, type Theme } from '../../shared/colours.ts';
import type { TypeSeries } from './series.ts';

export interface Layer {
  label: string;
  colour: string;
  /** One for each bucket of the timeline. */
  values: number[];
}

export function typeLayer({ type, packets }: TypeSeries, theme: Theme): Layer {
  return { label: ATTACK_TYPE_LABELS[type], colour: ATTACK_TYPE_COLOURS[theme][type], values: packets };
}

export function totalLayer(values: number[], theme: Theme): Layer {
  return { label: 'All traffic', colour: `${NEUTRAL_COLOURS[theme]}b0`, values };
}
