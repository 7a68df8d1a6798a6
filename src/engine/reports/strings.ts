/** A copy of plain data with every string changed. `key` is the property that holds the string, or its array. */
export function mapStrings<T>(value: T, change: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return change(value, key) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change, key)) as T;
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapStrings(item, change, name)])) as T;
}

/** At most `length` UTF-16 units, the last of them an ellipsis if any were cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** ISO 8601 in UTC to the millisecond. A damaged capture's time is held within the years that such a date can have. */
export const isoTime = (seconds: number): string => new Date(epochMilliseconds(seconds)).toISOString();

export const epochMilliseconds = (seconds: number): number =>
  Math.min(Math.max(Math.floor(seconds * 1000 + 0.0005), 0), 253_402_300_799_999);

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** "Long names" as it stands inside a sentence; "TCP attempts" stays. */
export const inSentence = (text: string): string => text.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
