import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { vendorOf } from './vendors.ts';

const registry = createRequire(import.meta.url)('oui-data');
const macOf = (prefix) => prefix.padEnd(12, '0').match(/../g).join(':').toLowerCase();

test('finds every entry of the registry, the longest prefix first', () => {
  const wrong = Object.keys(registry).filter((prefix) => {
    const digits = prefix.padEnd(12, '0');
    const entry = registry[digits.slice(0, 9)] ?? registry[digits.slice(0, 7)] ?? registry[digits.slice(0, 6)];
    return vendorOf(macOf(prefix)) !== (parseInt(prefix[1], 16) & 2 ? null : entry.split('\n')[0]);
  });
  expect(wrong).toEqual([]);
});

test('knows no maker of an unregistered or a locally administered address', () => {
  expect(registry.FDFFFF).toBeUndefined();
  expect(['fd:ff:ff:00:00:01', '02:00:00:00:00:01'].map(vendorOf)).toEqual([null, null]);
});
