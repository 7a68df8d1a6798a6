import { InputError } from '../../../shared/errors.ts';
import type { Architecture } from '../contract.ts';
import { adversarial } from './adversarial.ts';
import { contractive } from './contractive.ts';
import { deepBelief } from './deep-belief.ts';
import { deep } from './deep.ts';
import { gcn } from './gcn.ts';
import { gct } from './gct.ts';
import { lstm } from './lstm.ts';
import { plain } from './plain.ts';
import { sparse } from './sparse.ts';
import { uniformGct } from './uniform-gct.ts';

export const ARCHITECTURES: Record<string, Architecture> = {
  gct,
  gcn,
  sparse,
  deep,
  lstm,
  'deep-belief': deepBelief,
  adversarial,
  contractive,
  plain,
  'gct-uniform': uniformGct,
};

export function architectureNamed(name: string): Architecture {
  if (Object.hasOwn(ARCHITECTURES, name)) return ARCHITECTURES[name];
  throw new InputError(`There is no architecture "${name}". Choose from ${Object.keys(ARCHITECTURES).join(', ')}.`);
}
