import {
  Cctv,
  Clock,
  Cpu,
  Gauge,
  HardDrive,
  Laptop,
  Network,
  Printer,
  Router,
  Server,
  Signpost,
  Smartphone,
} from '@lucide/vue';
import type { Component } from 'vue';
import { safeText } from '../../shared/format.ts';
import type { HostRef } from '../../shared/queries.ts';
import { HOST_KIND_ICONS } from '../ui/icons.ts';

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

export const KIND_LABELS: Record<HostRef['kind'], string> = {
  device: 'Local device',
  remote: 'Outside host',
  crowd: 'Crowd of sources',
  range: 'Silent addresses',
  group: 'Multicast',
};

export const hostIcon = ({ kind, role }: Pick<HostRef, 'kind' | 'role'>): Component =>
  (kind === 'device' && ROLE_ICONS[role ?? '']) || HOST_KIND_ICONS[kind];

export const refName = ({ name, label }: HostRef): string => safeText(name ?? label);
