import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFilter } from './parse.ts';
import { FilterError } from './syntax.ts';

const seconds = (iso) => Date.parse(iso) / 1000;
const vocabulary = {
  protocols: new Set(['tcp', 'udp', 'dns', 'ethernetip']),
  start: seconds('2024-03-01T23:50:00Z'),
  timeZone: 'UTC',
};
const parse = (text, timeZone = 'UTC') => parseFilter(text, { ...vocabulary, timeZone });

describe('spellings that mean the same', () => {
  test.each([
    ['port 80', ['80', 'port:80', 'PORT = 80', 'port==80', 'port: 80', '\ufeff port\u00a080\r\n', '(80)']],
    ['tcp and not 53', ['tcp not 53', 'tcp && !53', 'tcp port != 53']],
    ['dns or (tcp and 80)', ['dns or tcp and 80', 'dns || tcp.port == 80']],
    ['net 192.168.0.0/16', ['192.168', '192.168.', '192.168.*', '192.168.*.*', 'ip.addr == 192.168.0.0/16']],
    ['src net 10.0.0.1', ['src 10.0.0.1', 'src:10.0.0.1', 'ip.src==10.0.0.1', 'src 10[.]0[.]0[.]1']],
    ['net face:b00c::1', ['FACE:B00C:0::1']],
    ['mac aa:bb:cc:dd:ee:0f', ['AA-BB-CC-DD-EE-0F', 'aabb.ccdd.ee0f', 'eth.addr == aa:bb:cc:dd:ee:0f']],
    ['name "front door"', ['"Front Door"', '“front door”', 'name:"front door"']],
    ['proto ethernetip', ['EtherNet/IP']],
    ['port 22 or port 23', ['port 22,23', '22, 23']],
    ['bytes > 1100000', ['bytes>1.1M', 'bytes > 1.1 MB', 'bytes:>1100k']],
    ['dst 10.0.0.1 and dst port 80', ['dst 10.0.0.1:80']],
    ['time 2024-03-01T23:55:10Z', ['time 23:55:10', 'time 2024-03-01 23:55:10 UTC', 'time 2024-03-02T00:55:10+01:00']],
  ])('%s', (plain, others) => {
    for (const other of others) expect(parse(other), other).toEqual(parse(plain));
  });
});

describe('times', () => {
  test('a minute is the whole minute, and a clock time after midnight is on the next day', () => {
    const { range } = parse('time 00:05');
    expect(range.min).toBe(seconds('2024-03-02T00:05:00Z'));
    expect(range.max).toBeCloseTo(seconds('2024-03-02T00:06:00Z'), 4);
    expect(range.max).toBeLessThan(seconds('2024-03-02T00:06:00Z'));
  });

  test('are read in the zone that is shown', () => {
    expect(parse('after 08:55', 'Asia/Tokyo').range).toEqual({ min: seconds('2024-03-01T23:55:00Z'), max: Infinity });
    // The day on which the clocks go forward has 23 hours.
    const { range } = parse('time 2024-03-31', 'Europe/Berlin');
    expect(range.max - range.min).toBeCloseTo(23 * 3600, 4);
  });

  test('can count from the start', () => {
    expect(parse('time +30s..+2m').range).toEqual({ min: vocabulary.start + 30, max: vocabulary.start + 120 });
  });
});

test.each([
  ['dns and prot:80', 'prot', 'Did you mean "port"'],
  ['colour == red', 'colour', 'no field'],
  ['tcp and 10.0.0.300', '10.0.0.300', '0 to 255'],
  ['010.0.0.1', '010.0.0.1', 'leading zeros'],
  ['10.0.0.0/33', '10.0.0.0/33', '0 to 32'],
  ['aa:bb:cc', 'aa:bb:cc', 'whole MAC'],
  ['port 70000', '70000', '65535'],
  ['port 90-80', '90-80', 'backwards'],
  ['proto dsn', 'dsn', 'Did you mean "dns"'],
  ['dns and', 'and', 'must follow'],
  ['or dns', 'or', 'must come before'],
  ['(dns or tcp', '(', 'never closed'],
  ['dns)', ')', 'closes nothing'],
  ['name "front', '"front', 'never closed'],
  ['dns and port', 'port', 'such as 443'],
  ['name > a', '>', 'cannot be compared'],
  ['bytes > 1,000', '000', 'without commas'],
  ['src bytes 5', 'bytes', 'goes with'],
  ['after 2024-02-30', '2024-02-30', 'Write a time'],
  ['after 01/02/2024', '01/02/2024', 'Write a time'],
  ['is nice', 'nice', 'flagged, attacker'],
])('%s points at %s', (text, place, words) => {
  let error;
  try {
    parse(text);
  } catch (thrown) {
    error = thrown;
  }
  expect(text.slice(error.place.start, error.place.end)).toBe(place);
  expect(error.message).toContain(words);
});

test('refuses what is too deep or too long', () => {
  expect(() => parse('('.repeat(3000))).toThrow('nest');
  expect(() => parse('a '.repeat(3000))).toThrow('4000 characters');
});

test('any text parses, or gets a message that points into it', async () => {
  const words =
    'and or not ( ) ! = < , " : . / - .. src port time after name mac bytes constructor __proto__ 1 25:61 ::1 1.2.3.4 +9d 2024-13-01 +99:00 Z'.split(
      ' ',
    );
  const texts = fc.array(
    fc.oneof(fc.constantFrom(...words), fc.constant(' '), fc.string({ unit: 'binary', maxLength: 3 })),
    { maxLength: 10 },
  );
  const holds = (parts) => {
    const text = parts.join('');
    try {
      return typeof parse(text).kind === 'string';
    } catch (error) {
      return error instanceof FilterError && error.place.start < error.place.end && error.place.end <= text.length;
    }
  };
  await fc.assert(fc.property(texts, holds), { seed: 5, numRuns: 3000 });
});
