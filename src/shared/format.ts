// How numbers, times and names read, the same in the app, the terminal and reports.
import type { Host, Service } from './analysis.ts';

/** "1,234,567". Grouped here because loading Intl's number data costs more than analysing a small capture. */
export const formatCount = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

/** Three significant digits at most, without trailing zeros; whole numbers from 100 up. */
export function formatNumber(value: number): string {
  return Math.abs(value) >= 100 ? formatCount(value) : String(Number(value.toPrecision(3)));
}

function scaled(value: number, units: string[]): string {
  let step = 0;
  while (Math.abs(value) >= 999.5 && step < units.length - 1) {
    value /= 1000;
    step++;
  }
  return formatNumber(value) + units[step];
}

/** "12.3k", for axes and other tight places. */
export const formatCompact = (value: number): string => scaled(value, ['', 'k', 'M', 'G', 'T']);

/** "1.25 MB", in powers of 1,000. */
export const formatBytes = (bytes: number): string => scaled(bytes, [' B', ' kB', ' MB', ' GB', ' TB']);

/** "1.25 MB/s" for bytes; otherwise "4,200 packets/s". */
export function formatRate(perSecond: number, unit = 'packets'): string {
  return unit === 'bytes' ? `${formatBytes(perSecond)}/s` : `${formatNumber(perSecond)} ${unit}/s`;
}

/** "250 ms", "4.2 s", "3 min 5 s", "2 h 10 min", "3 d 4 h". */
export function formatDuration(seconds: number): string {
  if (seconds <= 0) return '0 s';
  if (seconds < 0.001) return '<1 ms';
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return twoUnits(whole, 60, 'min', 's');
  const minutes = Math.round(seconds / 60);
  return minutes < 1440 ? twoUnits(minutes, 60, 'h', 'min') : twoUnits(Math.round(seconds / 3600), 24, 'd', 'h');
}

function twoUnits(amount: number, ratio: number, large: string, small: string): string {
  const rest = amount % ratio;
  return `${formatCount(Math.floor(amount / ratio))} ${large}${rest ? ` ${rest} ${small}` : ''}`;
}

/** A share from 0 to 1. Only none reads "0%" and only all reads "100%". */
export function formatPercent(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${Number((share * 100).toFixed(share < 0.1 || share > 0.99 ? 1 : 0))}%`;
}

/** "1 host", "2,000 hosts". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c"; past the limit, "a, b and 7 more". */
export function formatList(items: readonly string[], limit = Infinity): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${formatCount(items.length - limit)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const zoneFormats = new Map<string, Intl.DateTimeFormat>();

/** Seconds that clocks in an IANA zone are ahead of UTC at the given time. */
export function zoneOffset(seconds: number, zone: string): number {
  if (zone === 'UTC') return 0;
  let format = zoneFormats.get(zone);
  if (!format) {
    format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
    zoneFormats.set(zone, format);
  }
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(seconds * 1000)) ?? [];
  return (sign === '-' ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
}

/** "2019-05-31 06:12:45", with up to six decimals. Times are cut, never rounded up, as a clock shows them. */
export function formatTime(seconds: number, zone = 'UTC', decimals = 0): string {
  let whole = Math.floor(seconds);
  let micros = Math.round((seconds - whole) * 1e6);
  if (micros === 1e6) [whole, micros] = [whole + 1, 0];
  // A damaged capture can hold a time beyond the calendar.
  if (!(Math.abs(whole) < 253_402_000_000)) return 'invalid time';
  const text = new Date((whole + zoneOffset(whole, zone)) * 1000).toISOString().slice(0, 19).replace('T', ' ');
  return decimals ? `${text}.${String(micros).padStart(6, '0').slice(0, decimals)}` : text;
}

/** "2019-05-31". */
export const formatDate = (seconds: number, zone = 'UTC'): string => formatTime(seconds, zone).slice(0, 10);

/** "06:12:45". */
export function formatClock(seconds: number, zone = 'UTC', decimals = 0): string {
  return formatTime(seconds, zone, decimals).slice(11);
}

/** "2019-05-31 06:12:45 UTC", for text that is read away from the app's header. */
export const formatZonedTime = (seconds: number, zone = 'UTC'): string => `${formatTime(seconds, zone)} ${zone}`;

/** "2019-05-31 06:12:45 to 06:14:02"; the date is repeated only when it changes. */
export function formatSpan(start: number, end: number, zone = 'UTC'): string {
  const [from, to] = [formatTime(start, zone), formatTime(end, zone)];
  if (from === to) return from;
  return `${from} to ${from.slice(0, 10) === to.slice(0, 10) ? to.slice(11) : to}`;
}

/** Shows control, direction-override and invisible characters as escapes, so that text cannot disguise itself. */
export function safeText(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.codePointAt(0)!;
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`;
  });
}

type Named = Pick<Host, 'label' | 'names'>;

/** Its best name, or else its address. */
export const hostName = (host: Named): string => safeText(host.names[0]?.name ?? host.label);

/** "camera (192.168.0.13)". A host chooses its own name, so the address stands beside it. */
export function hostTitle(host: Named): string {
  const [name, label] = [hostName(host), safeText(host.label)];
  return name === label ? label : `${name} (${label})`;
}

/** "RTSP (554/tcp)", "8081/tcp", "ICMP". */
export function formatService({ protocol, port, name }: Service): string {
  if (port === null) return name ?? protocol.toUpperCase();
  return name ? `${name} (${port}/${protocol})` : `${port}/${protocol}`;
}
