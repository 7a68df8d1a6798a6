import { readFile, stat } from 'node:fs/promises';
import { Reader, type AsnResponse, type CityResponse } from 'mmdb-lib';
import { InputError } from '../../shared/errors.ts';
import type { Location } from '../../shared/queries.ts';

/** MaxMind and DB-IP nest their fields. IPinfo's are flat, with the AS number as "AS64500". */
type Entry = Partial<AsnResponse> &
  Pick<CityResponse, 'city'> & { country?: CityResponse['country'] | string; asn?: string; as_name?: string };

let opened: { version: string; reader: Reader<AsnResponse> } | undefined;

/** Looks an address up in a file of the MaxMind DB format. Null where the file does not know it. */
export async function locate(path: string, address: string): Promise<Location | null> {
  const entry = await lookUp(path, address);
  if (!entry) return null;
  const { country, city, asn, as_name: asName } = entry;
  return {
    country: (typeof country === 'string' ? country : (country?.names?.en ?? country?.iso_code)) ?? null,
    city: city?.names?.en ?? null,
    asn: entry.autonomous_system_number ?? (Number(String(asn).replace('AS', '')) || null),
    organisation: entry.autonomous_system_organization ?? asName ?? null,
  };
}

async function lookUp(path: string, address: string): Promise<Entry | null> {
  const file = await stat(path).catch(() => null);
  if (!file) throw new InputError(`The GeoIP file ${path} is gone. Choose it again in Settings.`);
  try {
    const version = `${file.mtimeMs} ${path}`;
    if (opened?.version !== version) opened = { version, reader: new Reader(await readFile(path)) };
    // An IPv4 database would read the first 32 bits of an IPv6 address as an IPv4 one.
    return address.includes(':') && opened.reader.metadata.ipVersion === 4 ? null : opened.reader.get(address);
  } catch (cause) {
    throw new InputError(`${path} cannot be read as a MaxMind DB (.mmdb) file. If it is an archive, unpack it.`, {
      cause,
    });
  }
}
