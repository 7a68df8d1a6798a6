import { InputError } from '../../../shared/errors.ts';
import type { Architecture } from '../contract.ts';
import { gct } from './gct.ts';
import { plain } from './plain.ts';

export const ARCHITECTURES: Record<string, Architecture> = { gct, plain };

export function architectureNamed(name: string): Architecture {
  if (Object.hasOwn(ARCHITECTURES, name)) return ARCHITECTURES[name];
  throw new InputError(`There is no architecture "${name}". Choose from ${Object.keys(ARCHITECTURES).join(', ')}.`);
}
