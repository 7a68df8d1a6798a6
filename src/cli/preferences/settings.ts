import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';
import { settingsPath } from '../../engine/store/preferences.ts';
import { readSettings, updateSettings } from '../../engine/store/settings-file.ts';
import { InputError } from '../../shared/errors.ts';
import { canonicalAddress, splitList } from '../../shared/identifiers.ts';
import {
  DEFAULT_SETTINGS,
  FILE_SETTINGS,
  withDevice,
  type DeviceSetting,
  type Settings,
} from '../../shared/settings.ts';
import { answer, printColumns, type OutputOptions } from '../subcommands.ts';
import { printJson } from '../terminal.ts';

function rowsOf({ devices, thresholds, ...simple }: Settings): string[][] {
  return [
    ...Object.entries(simple).map(([key, value]) => [key, [value].flat().join(', ') || '-']),
    ...devices.map(({ address, name, criticality }) => [`device ${address}`, `${name || '-'} (${criticality})`]),
    ...Object.entries(thresholds).flatMap(([detector, values]) =>
      Object.entries(values).map(([name, value]) => [`thresholds.${detector}.${name}`, `${value}`]),
    ),
  ];
}

export async function show({ json }: OutputOptions): Promise<void> {
  if (json) printJson(readSettings());
  else printColumns([['File', settingsPath()], ...rowsOf(readSettings())], { header: true });
}

function knownKey(key: string): keyof Settings {
  if (Object.hasOwn(DEFAULT_SETTINGS, key)) return key as keyof Settings;
  throw new InputError(`There is no setting "${key}". There are: ${Object.keys(DEFAULT_SETTINGS).join(', ')}.`);
}

function numberOf(text: string): number {
  if (/^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(text)) return Number(text);
  throw new InputError(`"${text}" is not a number such as 1.5.`);
}

function valueOf(key: keyof Settings, text: string): unknown {
  if (key === 'devices') throw new InputError('Devices are set one by one, with "gct settings device".');
  if (key === 'thresholds') throw new InputError('Name one threshold: thresholds.DETECTOR.NAME.');
  if (key === 'activeModel') throw new InputError('The active model is chosen with "gct model use".');
  if (FILE_SETTINGS.some((file) => file === key)) {
    accessSync(text, constants.R_OK);
    return resolve(text);
  }
  if (Array.isArray(DEFAULT_SETTINGS[key])) return splitList(text);
  return typeof DEFAULT_SETTINGS[key] === 'number' ? numberOf(text) : text;
}

/** Without text, the change that resets the key. */
function changeOf(key: string, text?: string): Partial<Settings> {
  const [, detector, name] = /^thresholds\.([\w-]+)\.([\w-]+)$/.exec(key) ?? [];
  if (!detector) return { [key]: text === undefined ? DEFAULT_SETTINGS[knownKey(key)] : valueOf(knownKey(key), text) };
  const { [detector]: values, ...otherDetectors } = readSettings().thresholds;
  const { [name]: _, ...others } = values ?? {};
  const changed = text === undefined ? others : { ...others, [name]: numberOf(text) };
  return { thresholds: Object.keys(changed).length ? { ...otherDetectors, [detector]: changed } : otherDetectors };
}

function save(changes: Partial<Settings>, row: string, options: OutputOptions): void {
  const settings = updateSettings(changes);
  answer(options, settings, `${row}: ${rowsOf(settings).find(([key]) => key === row)?.[1] ?? '-'}`);
}

export async function set(key: string, text: string, options: OutputOptions): Promise<void> {
  save(changeOf(key, text), key, options);
}

export async function reset(key: string, options: OutputOptions): Promise<void> {
  save(changeOf(key), key, options);
}

export async function device(
  given: string,
  { json, forget, ...fields }: OutputOptions & Partial<DeviceSetting> & { forget?: boolean },
): Promise<void> {
  const address = canonicalAddress(given);
  if (!address) throw new InputError(`"${given}" is not an IP or MAC address.`);
  const { devices } = readSettings();
  const known = devices.find((each) => each.address === address);
  const changed = forget
    ? devices.filter((each) => each !== known)
    : withDevice(devices, { address, name: '', criticality: 'normal', ...known, ...fields });
  save({ devices: changed }, `device ${address}`, { json });
}
