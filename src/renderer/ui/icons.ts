import {
  Bot,
  Boxes,
  Cctv,
  CircleHelp,
  Clock,
  Cpu,
  Gauge,
  Globe,
  HardDrive,
  KeyRound,
  Laptop,
  Monitor,
  Network,
  Printer,
  Radar,
  RadioTower,
  Router,
  Server,
  Signpost,
  Smartphone,
  Split,
  Unplug,
  Upload,
  Users,
  Waves,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { Host } from '../../shared/analysis.ts';
import type { AttackType } from '../../shared/attack-types.ts';

export const ATTACK_TYPE_ICONS: Record<AttackType, Component> = {
  dos: Waves,
  scan: Radar,
  exfiltration: Upload,
  'protocol-abuse': Unplug,
  mitm: Split,
  'brute-force': KeyRound,
  botnet: Bot,
  'unusual-flow': CircleHelp,
};

export const HOST_KIND_ICONS: Record<Host['kind'], Component> = {
  device: Monitor,
  remote: Globe,
  crowd: Users,
  range: Boxes,
  group: RadioTower,
};

const ROLE_ICONS: Record<string, Component> = {
  gateway: Router,
  'SCADA master': Gauge,
  PLC: Cpu,
  camera: Cctv,
  printer: Printer,
  'MQTT broker': Network,
  'DNS server': Signpost,
  'DHCP server': Server,
  'time server': Clock,
  'file server': HardDrive,
  'web server': Server,
  phone: Smartphone,
  computer: Laptop,
};

export const hostIcon = ({ kind, role }: { kind: Host['kind']; role?: string | null }): Component =>
  (kind === 'device' && ROLE_ICONS[role ?? '']) || HOST_KIND_ICONS[kind];
