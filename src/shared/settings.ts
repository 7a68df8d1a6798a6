// The schema is in settings-schema.ts, so that default settings cost nothing to load.
import type { DeviceSetting, Settings } from './settings-schema.ts';

export type { DeviceSetting, Settings } from './settings-schema.ts';

export const CRITICALITIES = ['low', 'normal', 'high', 'critical'] as const;
export type Criticality = (typeof CRITICALITIES)[number];

export const THEMES = ['system', 'light', 'dark'] as const;

export const MIN_SENSITIVITY = 0.25;
export const MAX_SENSITIVITY = 4;

export const DEFAULT_SETTINGS: Settings = {
  localNetworks: [],
  gateways: [],
  devices: [],
  timeZone: 'UTC',
  activeModel: null,
  geoIpFile: null,
  sensitivity: 1,
  theme: 'system',
  analyst: '',
  organisation: '',
  logoFile: null,
  reportTemplateFile: null,
  thresholds: {},
};

/** The settings whose value is the path of a file. */
export const FILE_SETTINGS = ['geoIpFile', 'logoFile', 'reportTemplateFile'] as const;
export type FileSetting = (typeof FILE_SETTINGS)[number];

/** Adds a device, in place of any other with its address. */
export function withDevice(devices: DeviceSetting[], device: DeviceSetting): DeviceSetting[] {
  return [...devices.filter(({ address }) => address !== device.address), device];
}
