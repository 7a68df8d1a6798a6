import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatList,
  formatPercent,
  formatSpan,
  formatTime,
  hostTitle,
  plural,
  safeText,
} from './format.ts';

describe('numbers', () => {
  it('groups digits as Intl does', async () => {
    await fc.assert(
      fc.property(fc.maxSafeInteger(), (value) => formatCount(value) === value.toLocaleString('en-US')),
      { seed: 1 },
    );
  });

  it.each([
    [0, '0 B'],
    [999, '999 B'],
    [1000, '1 kB'],
    [999_600, '1 MB'],
    [1_254_000, '1.25 MB'],
    [5e15, '5,000 TB'],
  ])('shows %d bytes as %s', (bytes, text) => expect(formatBytes(bytes)).toBe(text));

  it.each([
    [0, '0 s'],
    [0.0002, '<1 ms'],
    [0.25, '250 ms'],
    [0.9999, '1 s'],
    [4.24, '4.2 s'],
    [59.7, '1 min'],
    [185, '3 min 5 s'],
    [7199, '2 h'],
    [97_200, '1 d 3 h'],
  ])('shows %d seconds as %s', (seconds, text) => expect(formatDuration(seconds)).toBe(text));

  it('never rounds a share to none or all', () => {
    expect([0, 1e-6, 0.042, 0.5, 0.996, 0.99999, 1].map(formatPercent)).toEqual([
      '0%',
      '<0.1%',
      '4.2%',
      '50%',
      '99.6%',
      '>99.9%',
      '100%',
    ]);
  });

  it('counts and lists in words', () => {
    expect([plural(1, 'host'), plural(2000, 'host')]).toEqual(['1 host', '2,000 hosts']);
    expect([formatList(['a']), formatList(['a', 'b', 'c']), formatList(['a', 'b', 'c'], 1)]).toEqual([
      'a',
      'a, b and c',
      'a and 2 more',
    ]);
  });
});

describe('times', () => {
  const summer = Date.UTC(2024, 6, 1, 23, 30) / 1000;

  it('follows the zone and its summer time', () => {
    expect(formatTime(summer)).toBe('2024-07-01 23:30:00');
    expect(formatTime(summer, 'Europe/Paris')).toBe('2024-07-02 01:30:00');
    expect(formatTime(summer, 'America/St_Johns')).toBe('2024-07-01 21:00:00');
    expect(formatTime(Date.UTC(2024, 0, 1) / 1000, 'Europe/London')).toBe('2024-01-01 00:00:00');
  });

  it('cuts decimals without rounding up', () => {
    expect(formatTime(summer + 0.9996, 'UTC', 3)).toBe('2024-07-01 23:30:00.999');
    expect(formatTime(summer + 0.225811, 'UTC', 6)).toBe('2024-07-01 23:30:00.225811');
  });

  it('repeats the date of a span only when it changes', () => {
    expect(formatSpan(summer, summer + 60)).toBe('2024-07-01 23:30:00 to 23:31:00');
    expect(formatSpan(summer, summer + 3600)).toBe('2024-07-01 23:30:00 to 2024-07-02 00:30:00');
  });

  it('survives the time of a damaged capture', () => {
    expect([formatTime(1e19), formatTime(NaN)]).toEqual(['invalid time', 'invalid time']);
  });
});

describe('text from packets', () => {
  it('shows what would be invisible or would turn the text around', () => {
    expect(safeText('a\u202eb\u001b[2J\n\u200bé漢')).toBe('a\\u{202e}b\\x1b[2J\\x0a\\u{200b}é漢');
  });

  it('puts the address beside a name', () => {
    expect(hostTitle({ label: '10.0.0.1', names: [{ name: 'cam\r', source: 'DHCP', frame: 1 }] })).toBe(
      'cam\\x0d (10.0.0.1)',
    );
    expect(hostTitle({ label: '10.0.0.1', names: [] })).toBe('10.0.0.1');
  });
});
