import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const LINE_FEED = 10;
/** The holder of the six-digit prefixes that are let out in smaller blocks. */
const DIVIDED = 'IEEE Registration Authority';

let registry: Buffer | undefined;
const holders = new Map<string, string | null>();

/** The maker registered for a MAC, or null; a locally administered address has none. */
export function vendorOf(mac: string): string | null {
  const digits = mac.replaceAll(':', '').toUpperCase();
  if (parseInt(digits[1], 16) & 2) return null;
  const prefix = digits.slice(0, 6);
  if (!holders.has(prefix)) holders.set(prefix, search(prefix));
  const holder = holders.get(prefix)!;
  return holder && holder !== DIVIDED ? holder : (search(digits.slice(0, 9)) ?? search(digits.slice(0, 7)) ?? holder);
}

/**
 * Parsing the registry's 5 MB of JSON would take a tenth of a small analysis. It has an entry a line, sorted by the
 * prefix's length and then by the prefix, so it is searched as it lies.
 */
function search(prefix: string): string | null {
  registry ??= readFileSync(createRequire(import.meta.url).resolve('oui-data'));
  let [low, high] = [registry.indexOf(LINE_FEED) + 1, registry.lastIndexOf('\n}')];
  while (low < high) {
    const start = registry.lastIndexOf(LINE_FEED, ((low + high) >> 1) - 1) + 1;
    const end = registry.indexOf(LINE_FEED, start);
    const key = registry.toString('latin1', start, start + 12).split('"')[1];
    if (key === prefix) {
      const entry = JSON.parse(`{${registry.toString('utf8', start, end).replace(/,$/, '')}}`) as Record<
        string,
        string
      >;
      return entry[key].split('\n')[0];
    }
    if (key.length < prefix.length || (key.length === prefix.length && key < prefix)) low = end + 1;
    else high = start;
  }
  return null;
}
