import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const LINE_FEED = 10;
/** The lengths of IEEE's small, medium and large assignments, in hex digits. */
const PREFIX_LENGTHS = [9, 7, 6];

let registry: Buffer | undefined;
const found = new Map<string, string | null>();

/** The maker registered for a MAC, or null; a locally administered address has none. */
export function vendorOf(mac: string): string | null {
  const digits = mac.replaceAll(':', '').toUpperCase();
  if (parseInt(digits[1], 16) & 2) return null;
  const small = digits.slice(0, PREFIX_LENGTHS[0]);
  if (!found.has(small))
    found.set(
      small,
      PREFIX_LENGTHS.reduce<string | null>((name, length) => name ?? search(digits.slice(0, length)), null),
    );
  return found.get(small)!;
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
