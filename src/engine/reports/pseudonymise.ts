import { isIP } from 'node:net';
import { parse } from 'node:path';
import { getDomain } from 'tldts';
import type { Analysis } from '../../shared/analysis.ts';
import { safeText } from '../../shared/format.ts';
import { addressMask, keyedHash } from './address-mask.ts';
import { nameMask } from './name-mask.ts';
import type { Report } from './schema.ts';
import { mapStrings } from './strings.ts';

/** Ids are made from addresses, so they are replaced whole. */
const ID_KEYS = new Set(['id', 'host', 'sender', 'sources', 'targets', 'gateways', 'master', 'outstation', 'finding']);

/** Values from fixed lists, which a host named "high" or "device" must not change. Every other string is searched. */
const FIXED_KEYS = new Set([
  ...[
    'type',
    'kind',
    'severity',
    'confidence',
    'part',
    'form',
    'stage',
    'outcome',
    'backend',
    'status',
    'tlp',
    'verdict',
  ],
  ...['protocol', 'techniques', 'reference', 'sha256', 'firstTime', 'lastTime', 'organisation'],
  ...['product', 'version', 'productVersion', 'attackVersion'],
]);

const PRIVATE_NAME =
  /(?<![\w.-])(?:[\w-]{1,63}\.){1,20}(?:local|lan|internal|intranet|corp|home|localdomain|home\.arpa)(?![\w-]|\.\w)/gi;
const FILE_PATH =
  /(?<![\w/])(?:~|\/(?:home|Users|root|mnt|media|srv|var|tmp|opt|data))\/[^\s"'`)]+|(?<!\w)[A-Za-z]:\\[^\s"'`)]+|(?<!\S)\\\\[\w.-]+\\[^\s"'`)]+/g;

/**
 * Replaces internal addresses, MACs, the names of devices, sites and people, and file names, wherever they stand.
 * `analyses` are the whole ones, since a sentence or note may name a host that the report does not list.
 */
export function pseudonymise(report: Report, analyses: Analysis[], key: Uint8Array): Report {
  const alias = (kind: string, name: string, bytes = 3): string =>
    `${kind}-${keyedHash(key, name.toLowerCase()).toString('hex', 0, bytes)}`;
  const maskNames = nameMask(namesToHide(report, analyses, alias));
  const maskAddresses = addressMask(analyses, key);
  const maskText = (text: string): string =>
    maskAddresses(maskNames(text))
      .replace(PRIVATE_NAME, (name) => alias('host', name))
      .replace(FILE_PATH, (path) => alias('path', path));

  const masked = mapStrings(report, (text, field) => {
    if (!text || FIXED_KEYS.has(field)) return text;
    return ID_KEYS.has(field) ? alias('id', text, 8) : maskText(text);
  });
  masked.analyses.forEach((analysis, at) => {
    // The ends of a link are ids, but elsewhere "source" is an address or a protocol.
    analysis.links = report.analyses[at].links.map(({ source, target, packets }) => ({
      source: alias('id', source, 8),
      target: alias('id', target, 8),
      packets,
    }));
    for (const { observables } of analysis.findings) observables.forEach((each) => (each.indicator = false));
  });
  // A case is first named after its capture.
  const file = analyses
    .flatMap(({ capture }) => capture.files)
    .find(({ name }) => parse(name).name === report.case?.title);
  if (masked.case && file) masked.case.title = maskText(file.name);
  return masked;
}

function namesToHide(
  report: Report,
  analyses: Analysis[],
  alias: (kind: string, name: string) => string,
): Map<string, string> {
  const names = new Map<string, string>();
  const hide = (name: string, pseudonym: string): void => {
    if (!isIP(name)) names.set(name, pseudonym).set(safeText(name), pseudonym);
  };
  for (const { hosts, capture } of analyses) {
    for (const host of hosts) {
      for (const site of host.sites) hide(site, alias('site', site));
      if (host.kind !== 'device') continue;
      for (const { name } of host.names) {
        const [short] = name.split('.');
        const domain = getDomain(name);
        if (domain && domain !== name.toLowerCase()) hide(domain, `${alias('domain', domain)}.example`);
        if (/\p{L}/u.test(short)) hide(short, alias('host', short));
        hide(name, alias('host', short));
      }
    }
    for (const { name, path, sha256 } of capture.files) {
      hide(name, alias('capture', sha256));
      hide(path, alias('capture', sha256));
    }
  }
  const verdicts = report.analyses.flatMap(({ findings }) => findings.flatMap((finding) => finding.verdict ?? []));
  const people = [...report.notes, ...report.pins, ...verdicts].map(({ author }) => author);
  for (const person of [...people, report.case?.assignee ?? '']) hide(person, alias('analyst', person));
  return names;
}
