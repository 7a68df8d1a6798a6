// Labelled captures: which hosts attacked, and which are known to be innocent.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import { ATTACK_TYPES, type AttackType } from '../../shared/attack-types.ts';
import { InputError } from '../../shared/errors.ts';
import { formatList } from '../../shared/format.ts';
import { canonicalAddress, canonicalRange } from '../../shared/identifiers.ts';
import { addressSchema, spelledAs } from '../../shared/settings-schema.ts';
import { readGivenFile } from './given-file.ts';

/** Hosts are named by IP or MAC address. */
export interface Parties {
  attacks: { type: AttackType; attackers: string[]; victims: string[]; crowd?: boolean; sender?: string | null }[];
  /** Without a list, every other host that starts traffic. */
  bystanders?: string[];
}

export interface Label extends Parties {
  name: string;
  /** Read as one timeline. */
  paths: string[];
  network: string;
  /** The SHA-256 of each file that was labelled, where known. */
  hashes: string[];
}

const trimmed = z.string().trim();
/** A range among the victims names no host. */
const victim = spelledAs((text) => canonicalAddress(text) ?? canonicalRange(text), 'an address or a range');

const attack = z
  .object({
    type: trimmed.toLowerCase().pipe(z.enum(ATTACK_TYPES)),
    attackers: z.array(addressSchema).default([]),
    victims: z.array(victim).default([]),
    crowd: z.boolean().optional(),
    sender: addressSchema.nullish(),
  })
  .refine(({ attackers, crowd, sender }) => attackers.length > 0 || crowd || sender, {
    message: 'name an attacker, or set "crowd" to true for a flood from many sources',
  });

const schema = z.array(
  z.object({
    // Labels written on Windows must work elsewhere.
    file: trimmed.min(1).overwrite((file) => file.replaceAll('\\', '/')),
    network: trimmed.min(1).optional(),
    sha256: trimmed.toLowerCase().optional(),
    attacks: z.array(attack),
    bystanders: z.array(addressSchema).optional(),
  }),
  'expected a list of captures, such as [{"file": "monday.pcap", "attacks": []}]',
);

/** Files are found from the labels' own folder. */
export function readLabels(path: string): Label[] {
  const labels = readGivenFile(path, schema).map(({ file, network, sha256, ...label }) => ({
    ...label,
    name: file,
    hashes: sha256 ? [sha256] : [],
    paths: [resolve(dirname(path), file)],
    network: network ?? basename(file).split(/[-_.]/)[0],
  }));
  const missing = labels.filter(({ paths }) => !existsSync(paths[0])).map(({ name }) => name);
  if (missing.length > 0) {
    throw new InputError(`${path} names ${formatList(missing, 3)}, not found from ${resolve(dirname(path))}.`);
  }
  const repeated = [...Map.groupBy(labels, ({ paths }) => paths[0]).values()].find((same) => same.length > 1);
  if (repeated) throw new InputError(`${path} lists ${repeated[0].name} twice. Give all its attacks in one entry.`);
  return labels;
}
