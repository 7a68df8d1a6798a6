// Ground truth, in the form that the labels of public captures have.
import { FINDING_KINDS, type AttackType, type FindingKind } from '../../src/shared/attack-types.ts';
import type { Attack, Stage, Traffic, Truth } from './attacks/attack.ts';
import { ETHERNET_HEADER, EtherType, Protocol } from './wire/frames.ts';
import { formatMac } from './wire/host.ts';

export interface AttackLabel {
  name: string;
  type: AttackType;
  kind: FindingKind;
  alsoAccept?: AttackType[];
  /** IP and MAC addresses; empty for a crowd. */
  attackers: string[];
  crowd?: boolean;
  /** The MAC of the local device behind a crowd. */
  sender?: string;
  victims: string[];
  /** Seconds since 1970. */
  start: number;
  end: number;
  /** A Wireshark display filter for what the attacker sent, and how many frames it selects. */
  filter: string;
  matchedPackets: number;
  labelledBy: 'generator';
}

export interface CaptureLabel {
  file: string;
  packets: number;
  seconds: number;
  attacks: AttackLabel[];
  /** Innocent hosts that start conversations. */
  bystanders: string[];
}

const IP_PROTOCOLS = { tcp: Protocol.Tcp, udp: Protocol.Udp, icmp: Protocol.Icmp, icmpv6: Protocol.Icmpv6 };

function isTraffic(frame: Buffer, { protocol, to, port }: Traffic): boolean {
  const etherType = frame.readUInt16BE(12);
  if (protocol === 'arp') return etherType === EtherType.Arp;
  if (protocol === 'goose') return etherType === EtherType.Goose;
  const isIpv4 = etherType === EtherType.Ipv4;
  if ((!isIpv4 && etherType !== EtherType.Ipv6) || frame[isIpv4 ? 23 : 20] !== IP_PROTOCOLS[protocol]) return false;
  const transport = ETHERNET_HEADER + (isIpv4 ? 20 : 40);
  if (to && !to.ip.equals(frame.subarray(transport - (isIpv4 ? 4 : 16), transport))) return false;
  return port === undefined || frame.readUInt16BE(transport + 2) === port;
}

function trafficFilter({ protocol, to, port }: Traffic): string[] {
  return [
    port === undefined ? protocol : `${protocol}.dstport == ${port}`,
    ...(to ? [`${to.ip.length === 4 ? 'ip' : 'ipv6'}.dst == ${to.address}`] : []),
    // Wireshark also looks inside the packet that an ICMP error quotes.
    ...(protocol === 'udp' ? ['not icmp'] : []),
  ];
}

/** Counts the frames that its label's filter selects, as they are written. */
export class PlantedAttack {
  readonly label: AttackLabel;
  readonly stage: Stage;
  private readonly truth: Truth;

  constructor(name: string, attack: Attack, stage: Stage, epoch: number) {
    const truth = attack.plant(stage);
    const { attacker } = stage;
    const mac = formatMac(attacker.mac);
    const [start, end] = [epoch + Math.floor(stage.start), epoch + Math.ceil(stage.end)];
    const own = attacker.isLocal ? [attacker.address, mac] : [attacker.address];
    this.stage = stage;
    this.truth = truth;
    this.label = {
      name,
      type: FINDING_KINDS[attack.kind],
      kind: attack.kind,
      alsoAccept: attack.alsoAccept,
      attackers: truth.crowd ? [] : own,
      crowd: truth.crowd,
      sender: truth.crowd && attacker.isLocal ? mac : undefined,
      victims: truth.victims ?? [(truth.to ?? stage.victim).address],
      start,
      end,
      filter: [
        `eth.src == ${mac}`,
        ...trafficFilter(truth),
        `frame.time_epoch >= ${start}`,
        `frame.time_epoch < ${end}`,
      ].join(' and '),
      matchedPackets: 0,
      labelledBy: 'generator',
    };
  }

  count(time: number, frame: Buffer): void {
    const { label } = this;
    if (time < label.start || time >= label.end || this.stage.attacker.mac.compare(frame, 6, 12) !== 0) return;
    if (isTraffic(frame, this.truth)) label.matchedPackets++;
  }
}
