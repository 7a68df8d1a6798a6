import { basename } from 'node:path';
import type { Attack } from './attacks/attack.ts';
import { ATTACKS, type AttackName } from './attacks/index.ts';
import { addHostileNames } from './hostile-names.ts';
import { PlantedAttack, type CaptureLabel } from './labels.ts';
import { advertiseRouter, lease } from './ordinary/basics.ts';
import { Random } from './random.ts';
import { SITES, type Cast, type SiteName } from './sites.ts';
import type { Host } from './wire/host.ts';
import { Network } from './wire/network.ts';
import { PcapFile } from './wire/pcap-file.ts';

/** Every capture starts on Monday 2 March 2026, 09:00 UTC. */
export const EPOCH = Date.UTC(2026, 2, 2, 9) / 1000;
const FIRST_ATTACK = 90;
const BETWEEN_ATTACKS = 30;
const MIN_SECONDS = 300;

export interface PlannedAttack {
  name: AttackName;
  /** Seconds into the capture; by default a little after the attack before it. */
  start?: number;
  seconds?: number;
  /** A device's name. An unknown name is an intruder that joins under it. */
  by?: string;
  against?: string;
}

export interface Scenario {
  /** By default the one that the first attack needs, or a home. */
  site?: SiteName;
  seed?: number;
  /** By default long enough for the attacks, and at least five minutes. */
  seconds?: number;
  attacks?: (AttackName | PlannedAttack)[];
  hostileNames?: boolean;
  /** Adds traffic that has no label. */
  extra?: (network: Network) => void;
}

function addIntruder(network: Network, name: string, time: number): Host {
  const host = network.addHost(name, '3c:a9:f4');
  lease(network, Math.max(0, time - 8), host, 'dhcpcd-9.4');
  return host;
}

function findHost(
  network: Network,
  cast: Cast,
  part: Attack['by' | 'against'],
  name: string | undefined,
  time: number,
): Host {
  if (name) return network.hosts.find((host) => host.name === name) ?? addIntruder(network, name, time);
  if (part === 'intruder') return addIntruder(network, `laptop-${network.random.text(4)}`, time);
  if (part === 'nobody') return network.madeUpHost();
  if (part === 'outsider') return network.remote(`www.${network.random.text(8)}.example`);
  const host = part === 'gateway' ? network.gateway : cast[part];
  if (!host) throw new Error(`This site has no device in the role "${part}". Choose another site for the attack.`);
  return host;
}

function plantAll(network: Network, cast: Cast, plans: PlannedAttack[]): PlantedAttack[] {
  let next = FIRST_ATTACK;
  return plans.map(({ name, start = next, seconds = ATTACKS[name].seconds, by, against }) => {
    const attack = ATTACKS[name];
    const attacker = findHost(network, cast, attack.by, by, start);
    const victim = findHost(network, cast, attack.against, against, start);
    next = start + seconds + BETWEEN_ATTACKS;
    return new PlantedAttack(
      name,
      attack,
      { network, random: network.random, attacker, victim, start, end: start + seconds },
      EPOCH,
    );
  });
}

export const toMicroseconds = (time: number): number => EPOCH * 1e6 + Math.max(0, Math.round(time * 1e6));

/** Writes a pcap file and returns its ground truth. The same scenario always gives the same bytes. */
export function writeScenario(
  path: string,
  { site, seed = 1, seconds, attacks = [], hostileNames, extra }: Scenario = {},
): CaptureLabel {
  const plans = attacks.map((attack) => (typeof attack === 'string' ? { name: attack } : attack));
  const { plan, populate } = SITES[site ?? (plans.length > 0 ? ATTACKS[plans[0].name].site : undefined) ?? 'home'];
  const random = new Random(seed);
  const network = new Network(random, plan(random.integer(0, 200)));
  advertiseRouter(network);
  const cast = populate(network);
  if (hostileNames) addHostileNames(network);
  extra?.(network);
  const planted = plantAll(network, cast, plans);
  const end = seconds ?? Math.max(MIN_SECONDS, ...planted.map(({ stage }) => stage.end + BETWEEN_ATTACKS));

  const file = new PcapFile(path);
  network.play(end, (time, frame) => {
    const microseconds = toMicroseconds(time);
    for (const attack of planted) attack.count(microseconds / 1e6, frame);
    file.write(microseconds, frame);
    return true;
  });
  file.close();

  const attackers = planted.map(({ stage }) => stage.attacker);
  const bystanders = network.hosts.filter((host) => network.talkers.has(host) && !attackers.includes(host));
  return {
    file: basename(path),
    packets: file.packets,
    seconds: end,
    attacks: planted.map(({ label }) => label),
    bystanders: bystanders.map((host) => host.address),
  };
}
