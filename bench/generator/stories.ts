import { HOSTILE_NAMES } from './hostile-names.ts';
import type { Scenario } from './scenario.ts';

/** The capture behind "Try a sample": a compromised camera from scan to flood, and a visitor who meddles. */
export const SAMPLE: Scenario = {
  site: 'building',
  seed: 1,
  seconds: 600,
  attacks: [
    { name: 'local-sweep', start: 95 },
    { name: 'telnet-break-in', start: 150 },
    { name: 'dns-tunnel', start: 240 },
    { name: 'arp-poisoning', start: 300, by: 'visitor-laptop' },
    { name: 'rogue-modbus-write', start: 410, by: 'visitor-laptop' },
    { name: 'forged-syn-flood', start: 490, seconds: 15 },
  ],
};

/** Every hostile name belongs to the source or the target of an attack, so that it reaches findings and tickets. */
export const HOSTILE: Scenario = {
  site: 'building',
  hostileNames: true,
  attacks: HOSTILE_NAMES.filter((_, index) => index % 2 === 0).map((by, pair) => ({
    name: 'syn-scan',
    by,
    against: HOSTILE_NAMES[(pair * 2 + 1) % HOSTILE_NAMES.length],
  })),
};
