import { createRequire } from 'node:module';

let registry: Record<string, string> | undefined;

/** The maker registered for a MAC, or null; a locally administered address has none. */
export function vendorOf(mac: string): string | null {
  const digits = mac.replaceAll(':', '').toUpperCase();
  if (parseInt(digits[1], 16) & 2) return null;
  registry ??= createRequire(import.meta.url)('oui-data') as Record<string, string>;
  const entry = registry[digits.slice(0, 9)] ?? registry[digits.slice(0, 7)] ?? registry[digits.slice(0, 6)];
  return entry?.split('\n')[0] ?? null;
}
