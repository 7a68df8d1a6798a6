// Reads the values of a filter: addresses, numbers and times.
import { formatDate, formatList, zoneOffset } from '../../../shared/format.ts';
import { formatMac, parseMac, parseNetwork, type Network } from '../../decode/address.ts';
import { FilterError, type Range } from './syntax.ts';
import type { Token } from './tokens.ts';

export type Comparison = '=' | '<' | '<=' | '>' | '>=';

/** What a filter's words mean in one capture. */
export interface Vocabulary {
  /** As `protocolKey` gives them. */
  protocols: ReadonlySet<string>;
  /** The capture's first moment. */
  start: number;
  timeZone: string;
}

/** So that "Modbus/TCP", "modbus-tcp" and "modbustcp" are one name. */
export const protocolKey = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

const MAC = /^(?:[0-9a-f]{2}([:-])(?:[0-9a-f]{2}\1){4}[0-9a-f]{2}|(?:[0-9a-f]{4}\.){2}[0-9a-f]{4})$/i;
export const isMac = (text: string): boolean => MAC.test(text);

/** Undoes the "10[.]0[.]0[.]1" in which tickets write addresses and domains. */
export const refang = (text: string): string => text.replace(/\[([.:])\]/g, '$1');

export const looksLikeAddress = (text: string): boolean =>
  /^\d+\.[\d.*]*(\/.*)?$/.test(text) || /^[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*(\/.*)?$/i.test(text);

export function readMac(token: Token): string {
  if (isMac(token.text)) return formatMac(...parseMac(token.text));
  throw new FilterError('A MAC address has six pairs of hex digits, such as 88:36:6c:f2:ce:a7.', token);
}

/** The start of an IPv4 address, such as "192.168" or "192.168.*", is the range that it begins. */
export function readNetwork(token: Token): Network {
  const [address, length, ...rest] = refang(token.text).split('/');
  const isIpv6 = address.includes(':');
  const maxLength = isIpv6 ? 128 : 32;
  if (rest.length || (length !== undefined && !(/^\d+$/.test(length) && Number(length) <= maxLength))) {
    throw new FilterError(`After the slash comes a prefix length from 0 to ${maxLength}.`, token);
  }
  if (isIpv6) {
    try {
      return parseNetwork(`${address}/${length ?? 128}`);
    } catch {
      throw new FilterError('This is neither an IPv6 address, such as fe80::1, nor a whole MAC address.', token);
    }
  }
  const parts = address.replace(/(\.\*){1,3}$|\.$/, '').split('.');
  if (parts.length > 4 || !parts.every((part) => /^(0|[1-9]\d{0,2})$/.test(part) && Number(part) < 256)) {
    throw new FilterError('An IPv4 address has four numbers from 0 to 255, without leading zeros.', token);
  }
  return parseNetwork(`${[...parts, 0, 0, 0].slice(0, 4).join('.')}/${length ?? parts.length * 8}`);
}

export function readChoice<Choice extends string>(token: Token, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === token.text.toLowerCase());
  if (choice) return choice;
  throw new FilterError(`The choices here are ${formatList(choices)}.`, token);
}

/** `value` is all that the text stands for, such as the whole minute of "12:30". */
function compared(comparison: Comparison, { min, max }: Range): Range {
  const step = Math.max(Math.abs(max), 1) * Number.EPSILON;
  if (comparison === '<') return { min: -Infinity, max: min - step };
  if (comparison === '<=') return { min: -Infinity, max };
  if (comparison === '>') return { min: max + step, max: Infinity };
  return { min, max: comparison === '>=' ? Infinity : max };
}

function readRange(token: Token, comparison: Comparison, ends: string[], read: (text: string) => Range): Range {
  if (ends.length > 2) throw new FilterError('A range has two ends.', token);
  const range = { min: read(ends[0]).min, max: read(ends.at(-1)!).max };
  if (range.min > range.max) throw new FilterError('This range runs backwards: put the lesser end first.', token);
  return compared(comparison, range);
}

const MULTIPLES: Record<string, number> = { '': 1, k: 1e3, m: 1e6, g: 1e9, t: 1e12 };

export function readNumbers(token: Token, comparison: Comparison): Range {
  return readRange(token, comparison, token.text.split(/\.\.|-/), (text) => {
    const [, digits, multiple] = /^(\d+(?:\.\d+)?)([kmgt]?)b?$/.exec(text.toLowerCase()) ?? [];
    if (!digits) throw new FilterError('A number is expected here, such as 250, 1.5M or 10..20.', token);
    const value = Number((Number(digits) * MULTIPLES[multiple]).toPrecision(15));
    return { min: value, max: value };
  });
}

export function readPorts(token: Token, comparison: Comparison): Range {
  return readRange(token, comparison, token.text.split(/\.\.|-/), (text) => {
    if (/^\d+$/.test(text) && Number(text) <= 65535) return { min: Number(text), max: Number(text) };
    throw new FilterError('A port is a number from 0 to 65535, or a range such as 1-1024.', token);
  });
}

const SECONDS: Record<string, number> = { '': 1, s: 1, m: 60, min: 60, h: 3600, d: 86_400 };
const TIME = /^(\d{4}-\d\d-\d\d)?(?:[T ]?(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?)? ?(Z|UTC|[+-]\d\d:\d\d)?$/i;
const MICROSECOND = 1e-6;

export function readTimes(token: Token, comparison: Comparison, vocabulary: Vocabulary): Range {
  return readRange(token, comparison, token.text.split('..'), (text) => {
    const range = sinceStart(text, vocabulary) ?? onClock(text, vocabulary);
    if (range) return range;
    throw new FilterError('Write a time as 14:05, 14:05:30, 2024-03-01T14:05:30Z, or +90s from the start.', token);
  });
}

function sinceStart(text: string, { start }: Vocabulary): Range | null {
  const [, amount, unit] = /^\+(\d+(?:\.\d+)?)(s|min|m|h|d|)$/.exec(text) ?? [];
  const time = start + Number(amount) * SECONDS[unit];
  return amount ? { min: time, max: time } : null;
}

function onClock(text: string, { start, timeZone }: Vocabulary): Range | null {
  const [, date, hours, minutes, seconds, fraction, offset] = TIME.exec(text) ?? [];
  if (!date && !hours) return null;
  const zone = offset ? offset.toUpperCase().replace('Z', 'UTC') : timeZone;
  const day = date ?? formatDate(start, 'UTC');
  const clock = `${(hours ?? '0').padStart(2, '0')}:${minutes ?? '00'}:${seconds ?? '00'}`;
  const wall = Date.parse(`${day}T${clock}Z`) / 1000 + Number(fraction ?? 0);
  // Date.parse turns 30 February into March.
  if (Number.isNaN(wall) || formatDate(wall) !== day || /^[+-](2[4-9]|[3-9]|\d\d:[6-9])/.test(zone)) return null;
  const toUtc = (local: number): number => local - zoneOffset(local - zoneOffset(local, zone), zone);
  const length = fraction ? 10 ** (1 - fraction.length) : seconds ? 1 : hours ? 60 : 86_400;
  // A clock time alone is the first such time in the capture, or one of the hours just before it.
  const days = date ? [0] : [-2, -1, 0, 1, 2].filter((shift) => toUtc(wall + shift * 86_400) > start - 6 * 3600);
  const local = wall + days[0] * 86_400;
  const min = toUtc(local);
  return { min, max: Math.max(min, (hours ? min + length : toUtc(local + length)) - MICROSECOND / 2) };
}
