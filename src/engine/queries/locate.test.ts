import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { writeMmdb } from './fixtures/mmdb.ts';
import { locate } from './locate.ts';

const scratch = scratchFiles();

test('reads nested fields, and knows no more than the file does', async () => {
  const path = scratch('nested.mmdb');
  writeMmdb(path, {
    country: { iso_code: 'SE', names: { en: 'Sweden' } },
    city: { names: { en: 'Lund' } },
    autonomous_system_number: 64500,
    autonomous_system_organization: 'Example Net',
  });
  expect(await locate(path, '192.0.2.1')).toEqual({
    country: 'Sweden',
    city: 'Lund',
    asn: 64500,
    organisation: 'Example Net',
  });
  expect(await locate(path, '10.0.0.1')).toBeNull();
  expect(await locate(path, 'fe80::1')).toBeNull();
});

test('reads flat fields', async () => {
  writeMmdb(scratch('flat.mmdb'), { country: 'Chile', asn: 'AS64501', as_name: 'Example' });
  expect(await locate(scratch('flat.mmdb'), '192.0.2.1')).toEqual({
    country: 'Chile',
    city: null,
    asn: 64501,
    organisation: 'Example',
  });
});

test('names a file that is gone or of another kind', async () => {
  writeFileSync(scratch('table.csv'), 'network,country\n');
  await expect(locate(scratch('table.csv'), '192.0.2.1')).rejects.toThrow('cannot be read as a MaxMind DB');
  await expect(locate(scratch('none.mmdb'), '192.0.2.1')).rejects.toThrow('is gone');
});
