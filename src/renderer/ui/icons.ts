import {
  Bot,
  Boxes,
  CircleHelp,
  Globe,
  KeyRound,
  Monitor,
  Radar,
  RadioTower,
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
