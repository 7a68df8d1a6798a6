import { MAX_SECONDS } from '../limits.ts';

export type ListTime = [seconds: number, nanoseconds: number];

const DAY = 86_400;
/** Smaller counts of seconds are from the start of the capture: this one is in 1973. */
const LEAST_EPOCH = 1e8;
/** The years 2000 to 2099 as a spreadsheet counts days. */
const SPREADSHEET_DAYS = { from: 36_526, to: 73_050 };
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** Only abbreviations with one meaning. */
const ZONE_HOURS: Record<string, number | undefined> = {
  ...{ Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, JST: 9, KST: 9 },
  ...{ EST: -5, EDT: -4, MST: -7, MDT: -6, PST: -8, PDT: -7, AEST: 10, AEDT: 11 },
};

const DATE_AND_TIME = /^(?:(.*?)[\sT,]+)?(\d{1,2}):(\d\d):(\d\d)(?:[.,](\d+))?\s*([AP]M\b)?\s*(.*)$/i;
export const SPREADSHEET = 'a spreadsheet has rewritten it. Use the file as it was exported';

/** Turns a list's Time cells into times. In place of a time it gives the reason why there is none. */
export class ListClock {
  readonly limits = new Set<string>();
  private daysPassed = 0;
  private previousTimeOfDay = 0;
  private dayComesFirst: boolean | undefined;

  read(text: string, isFirstFrame: boolean): ListTime | string {
    if (text.length > 80) return 'it is in no known format';
    if (/^-?[.,]?\d[\d.,'\s]*(e[-+]?\d+)?$/i.test(text)) return this.readSeconds(text, isFirstFrame);
    const match = DATE_AND_TIME.exec(text);
    if (!match)
      return /\d:\d\d/.test(text) ? `it has lost its hours or seconds: ${SPREADSHEET}` : 'it is in no known format';

    const [, date, hours, minutes, seconds, fraction, half, zone] = match;
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 60) return 'there is no such time of day';
    const timeOfDay = hour * 3600 + Number(minutes) * 60 + Number(seconds);
    const midnight = date ? this.readDate(date) : this.assumeDate(timeOfDay);
    if (typeof midnight === 'string') return midnight;
    return [Math.max(midnight + timeOfDay - (date ? this.zoneOffset(zone) : 0), 0), nanosecondsOf(fraction)];
  }

  private readSeconds(text: string, isFirstFrame: boolean): ListTime | string {
    if (/e/i.test(text)) {
      const value = Number(text.replace(',', '.'));
      const hasEverySecond = Math.abs(value) < LEAST_EPOCH || /[.,]\d{9}/.test(text);
      if (!hasEverySecond || !(Math.abs(value) <= MAX_SECONDS)) return `it is rounded: ${SPREADSHEET}`;
      return this.readSeconds(value.toFixed(value < LEAST_EPOCH ? 9 : 6), isFirstFrame);
    }
    // The last mark is the decimal one, and any before it must be another that groups thousands.
    const marks = text.replace(/[^.,]/g, '');
    if (marks && marks.indexOf(marks.at(-1)!) < marks.length - 1) return `it has no decimal mark: ${SPREADSHEET}`;
    const [whole, fraction] = marks ? text.split(marks.at(-1)!) : [text];
    const seconds = Number(whole.replace(/\D/g, ''));
    if (seconds > MAX_SECONDS) return 'it is too large to be seconds';
    if (isFirstFrame && seconds >= SPREADSHEET_DAYS.from && seconds <= SPREADSHEET_DAYS.to) {
      return `it counts days: ${SPREADSHEET}`;
    }
    if (seconds < LEAST_EPOCH) {
      this.limits.add('The list counts seconds from the start of the capture, so its times are shown from 1970-01-01.');
    }
    // A frame that was stamped just before the first one.
    return text.startsWith('-') ? [0, 0] : [seconds, nanosecondsOf(fraction)];
  }

  private assumeDate(timeOfDay: number): number {
    this.limits.add('The list has times of day without a date, so its times are shown from 1970-01-01.');
    if (timeOfDay < this.previousTimeOfDay - DAY / 2) this.daysPassed++;
    this.previousTimeOfDay = timeOfDay;
    return this.daysPassed * DAY;
  }

  private readDate(text: string): number | string {
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    const namedMonth = MONTHS.findIndex((month) => text.toLowerCase().includes(month)) + 1;
    const [first, second, third] = numbers;
    const isYearFirst = first > 31;
    if (numbers.length === 2 && namedMonth) {
      return isYearFirst ? midnightOf(first, namedMonth, second) : midnightOf(second, namedMonth, first);
    }
    if (numbers.length === 2 && first >= 1970 && first <= 9999 && second <= 366)
      return Date.UTC(first, 0, second) / 1000;
    if (numbers.length !== 3) return 'its date is in no known format';
    if (isYearFirst) return midnightOf(first, second, third);

    if (first > 12 || text.includes('.')) this.dayComesFirst ??= true;
    else if (second > 12) this.dayComesFirst ??= false;
    if (this.dayComesFirst === undefined && first !== second) {
      return 'day and month could be either way round. Write dates as year-month-day';
    }
    return this.dayComesFirst ? midnightOf(third, second, first) : midnightOf(third, first, second);
  }

  private zoneOffset(zone: string): number {
    const [, sign, hours, minutes = 0] = /^(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
    if (sign) return (sign === '-' ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
    const known = ZONE_HOURS[zone.toUpperCase()];
    if (known === undefined)
      this.limits.add('The list does not give the offset of its time zone, so its times are taken as UTC.');
    return (known ?? 0) * 3600;
  }
}

const nanosecondsOf = (fraction = ''): number => Number(fraction.replace(/\D/g, '').slice(0, 9).padEnd(9, '0'));

function midnightOf(year: number, month: number, day: number): number | string {
  const date = new Date(Date.UTC(year < 70 ? year + 2000 : year, month - 1, day));
  const exists = year <= 9999 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / 1000 : 'there is no such date';
}
