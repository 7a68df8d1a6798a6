import type { AttackType, FindingKind } from '../../../src/shared/attack-types.ts';
import type { Random } from '../random.ts';
import type { Role, SiteName } from '../sites.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';

export interface Stage {
  network: Network;
  random: Random;
  attacker: Host;
  victim: Host;
  start: number;
  end: number;
}

/** Which of the frames that leave the attacker's card during the attack belong to it. */
export interface Traffic {
  protocol: 'tcp' | 'udp' | 'icmp' | 'icmpv6' | 'arp' | 'goose';
  to?: Host;
  port?: number;
}

export interface Truth extends Traffic {
  /** Addresses or ranges, where they are not just `to`. */
  victims?: string[];
  /** The sources are many: forged, or reflectors. */
  crowd?: boolean;
}

export interface Attack {
  kind: FindingKind;
  alsoAccept?: AttackType[];
  /** The site that it is planted in, unless the scenario says otherwise. */
  site?: SiteName;
  /** An intruder joins the network just before; an outsider is beyond the gateway. Nobody is the first of many made-up cards. */
  by: Role | 'intruder' | 'outsider' | 'nobody';
  against: Role | 'gateway' | 'outsider';
  seconds: number;
  /** Nothing in the capture alone marks it: only a baseline of the same site and seed does. */
  needsBaseline?: boolean;
  plant: (stage: Stage) => Truth;
}

/** Runs `task` about `rate` times a second for as long as the attack lasts. */
export function atRate({ network, random, start, end }: Stage, rate: number, task: (time: number) => void): void {
  network.repeat(start, end, () => random.jitter(1 / rate, 0.3), task);
}

/** Spreads `items` over the attack's time, leaving a little for the answers to the last. */
export function spread<T>(
  { network, random, start, end }: Stage,
  items: T[],
  task: (time: number, item: T, index: number) => void,
): void {
  const gap = ((end - start) * 0.9) / items.length;
  items.forEach((item, index) =>
    network.at(start + (index + random.between(0, 0.6)) * gap, (time) => task(time, item, index)),
  );
}
