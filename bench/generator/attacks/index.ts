import type { Attack } from './attack.ts';
import { BOTNET, UNUSUAL } from './botnet.ts';
import { EXFILTRATION } from './exfiltration.ts';
import { FLOODS } from './floods.ts';
import { GUESSING } from './guessing.ts';
import { INTERCEPTION } from './interception.ts';
import { MADE_UP_CARDS } from './made-up-cards.ts';
import { PROTOCOL_ABUSE } from './protocol-abuse.ts';
import { SCANS } from './scans.ts';

const CATALOGUE = {
  ...FLOODS,
  ...SCANS,
  ...EXFILTRATION,
  ...PROTOCOL_ABUSE,
  ...INTERCEPTION,
  ...GUESSING,
  ...BOTNET,
  ...UNUSUAL,
  ...MADE_UP_CARDS,
};

export type AttackName = keyof typeof CATALOGUE;
export const ATTACKS: Record<AttackName, Attack> = CATALOGUE;
export const ATTACK_NAMES = Object.keys(ATTACKS) as AttackName[];
