import { z } from 'zod';
import { canonicalAddress, canonicalRange } from './identifiers.ts';
import { CRITICALITIES, MAX_SENSITIVITY, MIN_SENSITIVITY, THEMES } from './settings.ts';

/** Text that is stored in the spelling that `canonical` gives it. */
export function spelledAs(canonical: (text: string) => string | null, expected: string): z.ZodType<string, string> {
  return z
    .string()
    .trim()
    .max(300)
    .refine((text) => canonical(text) !== null, { error: ({ input }) => `${JSON.stringify(input)} is not ${expected}` })
    .overwrite((text) => canonical(text) ?? text);
}

function canonicalTimeZone(timeZone: string): string | null {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

export const addressSchema = spelledAs(canonicalAddress, 'an IP or MAC address');
export const rangeSchema = spelledAs(canonicalRange, 'a range such as 10.0.0.0/8');

const line = z.string().trim().max(200);
const path = z.string().min(1).max(4096).nullable();

export const deviceSettingSchema = z.strictObject({
  address: addressSchema.describe('An IP or MAC address'),
  name: line.default(''),
  criticality: z.enum(CRITICALITIES).default('normal'),
});

export const settingsSchema = z.strictObject({
  localNetworks: z.array(rangeSchema).max(1000).describe('Ranges that are local, besides those found in the traffic'),
  gateways: z.array(addressSchema).max(1000).describe('IP or MAC addresses of routers'),
  devices: z.array(deviceSettingSchema).max(100_000),
  timeZone: spelledAs(canonicalTimeZone, 'a time zone such as Europe/Paris'),
  activeModel: path.describe('The name or path of a model; null for the shipped one'),
  geoIpFile: path.describe('A MaxMind DB file with countries or autonomous systems'),
  sensitivity: z.number().min(MIN_SENSITIVITY).max(MAX_SENSITIVITY).describe("The model's threshold is divided by it"),
  theme: z.enum(THEMES),
  analyst: line.describe("The name in logs and reports; empty for the system's user name"),
  organisation: line,
  logoFile: path.describe('A PNG or JPEG file'),
  reportTemplateFile: path,
  thresholds: z.record(z.string(), z.record(z.string(), z.number())).describe('By detector, then by threshold'),
});

export type DeviceSetting = z.infer<typeof deviceSettingSchema>;
export type Settings = z.infer<typeof settingsSchema>;
