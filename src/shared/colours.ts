// Hues follow Okabe and Ito's set for colour-blind readers, and differ in lightness too. A label or an icon always goes with them.
import type { AttackType, Severity } from './attack-types.ts';

/** Print uses the light theme. */
export type Theme = 'light' | 'dark';

export const ATTACK_TYPE_COLOURS: Record<Theme, Record<AttackType, string>> = {
  light: {
    dos: '#d55e00',
    scan: '#1166a7',
    exfiltration: '#c96da0',
    'protocol-abuse': '#009071',
    mitm: '#4b2c9f',
    'brute-force': '#d9a400',
    botnet: '#7d1a3c',
    'unusual-flow': '#56b4e9',
  },
  dark: {
    dos: '#f0762b',
    scan: '#3f93d5',
    exfiltration: '#e8a0c8',
    'protocol-abuse': '#10bf91',
    mitm: '#8a63f2',
    'brute-force': '#f0dc52',
    botnet: '#c4455f',
    'unusual-flow': '#a8e0f7',
  },
};

/** Each is readable as small text on its theme's surfaces. */
export const SEVERITY_COLOURS: Record<Theme, Record<Severity, string>> = {
  light: { critical: '#a3123a', high: '#b53d0a', medium: '#805c00', low: '#1f62a8', info: '#5a6170' },
  dark: { critical: '#ff8098', high: '#ff9d5c', medium: '#e8c85a', low: '#7db8f5', info: '#a0a7b5' },
};

/** Traffic and hosts that belong to no finding. */
export const NEUTRAL_COLOURS: Record<Theme, string> = { light: '#9aa2b1', dark: '#667085' };

/** For categories without a meaning of their own, such as subnets and communities. */
export function categoryColour(index: number, theme: Theme): string {
  const colours = Object.values(ATTACK_TYPE_COLOURS[theme]);
  return colours[(index + 1) % colours.length];
}
