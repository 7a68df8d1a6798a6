import { tf } from '../backend.ts';
import type { Architecture, Parameters } from '../contract.ts';
import { gct } from './gct.ts';

/** GCT with every attention logit at zero, so that a node hears the mean of its neighbours: the yardstick for attention. */
export const uniformGct: Architecture = {
  ...gct,
  label: 'GCT without attention',

  forward(parameters, inputs, settings, random) {
    const muted: Parameters = { ...parameters };
    for (const name of Object.keys(muted)) if (/\.(query|edgeKey)$/.test(name)) muted[name] = tf.zerosLike(muted[name]);
    return gct.forward(muted, inputs, settings, random);
  },
};
