import { isIP } from 'node:net';
import { parse } from 'node:path';
import { getDomain } from 'tldts';
import type { Analysis, Host } from '../../shared/analysis.ts';
import { safeText } from '../../shared/format.ts';
import type { Settings } from '../../shared/settings.ts';
import { SHIPPED_NAME } from '../model/library.ts';
import { addressMask, keyedHash } from './address-mask.ts';
import { nameMask } from './name-mask.ts';
import type { Report } from './schema.ts';
import { mapStrings } from './strings.ts';
import type { ReportSubject } from './subject.ts';

/** Ids are made from addresses, so they are replaced whole. */
const ID_KEYS = new Set(['id', 'host', 'sender', 'sources', 'targets', 'gateways', 'master', 'outstation', 'finding']);

/** Values from fixed lists, which a host named "high" or "device" must not change. Every other string is searched. */
const FIXED_KEYS = new Set(
  `type kind severity confidence part form stage outcome backend architecture status tlp verdict criticality protocol role
  effect techniques reference sha256 firstTime lastTime timeZone organisation product version productVersion
  attackVersion`.split(/\s+/),
);

/** A device of such a name is not given away by it, and replacing these words would garble the report's own sentences. */
const COMMON_NAME =
  /^(?:gateway|router|switch|camera|printer|phone|computer|server|device|host|target|sender|network|user|root|admin)$/i;

const PRIVATE_NAME =
  /(?<![\w.-])(?:[\w-]{1,63}\[?\.\]?){1,20}(?:local|lan|internal|intranet|corp|home|localdomain|home\.arpa)(?![\w-]|\.\w)/gi;
const FILE_PATH =
  /(?<![\w/])(?:~|\/(?:home|Users|root|mnt|media|srv|var|tmp|opt|data))\/[^\s"'`)]+|(?<!\w)[A-Za-z]:\\[^\s"'`)]+|(?<!\S)\\\\[\w.-]+\\[^\s"'`)]+/g;

/**
 * Replaces internal addresses, MACs, the names of devices, sites and people, and file names, wherever they stand.
 * All that the case and the settings know is looked for, since a note may name a host that the report does not list.
 */
export function pseudonymise(
  report: Report,
  { results, others = [], preferences: { settings } }: ReportSubject,
  key: Uint8Array,
): Report {
  const analyses = [...results.map(({ analysis }) => analysis), ...others];
  const alias = (kind: string, name: string, bytes = 3): string =>
    `${kind}-${keyedHash(key, name.toLowerCase()).toString('hex', 0, bytes)}`;
  const maskAddresses = addressMask(analyses, key, settings.localNetworks);
  const internal = [...analyses, ...report.analyses]
    .flatMap(({ hosts }) => hosts)
    .filter(
      ({ kind, addresses }) => kind === 'device' || addresses.some((address) => maskAddresses(address) !== address),
    );
  const maskNames = nameMask(namesToHide(report, analyses, internal, settings, alias));
  const maskText = (text: string): string =>
    maskAddresses(maskNames(text))
      .replace(PRIVATE_NAME, (name) => /^host-[\da-f]{6}\b/.exec(name)?.[0] ?? alias('host', name.split('.')[0]))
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
  // A case is often named after its capture.
  const file = analyses
    .flatMap(({ capture }) => capture.files)
    .find(({ name }) => parse(name).name === report.case?.title);
  if (masked.case && file) masked.case.title = maskText(file.name);
  return masked;
}

function namesToHide(
  report: Report,
  analyses: Analysis[],
  internal: Host[],
  settings: Settings,
  alias: (kind: string, name: string) => string,
): Map<string, string> {
  const names = new Map<string, string>();
  const hide = (name: string, pseudonym: string): void => {
    if (isIP(name) || COMMON_NAME.test(name)) return;
    // The last is how a display filter spells a domain.
    for (const spelling of [name, safeText(name), name.replaceAll('.', '[.]')]) names.set(spelling, pseudonym);
  };
  // What a device says of itself, such as "Jane's television", stands in quotes.
  const sentences = internal.flatMap(({ identity, roles }) => [...identity, ...roles.map(({ evidence }) => evidence)]);
  for (const saying of sentences.flatMap((sentence) => /(?<=").+(?=")/s.exec(sentence) ?? []))
    hide(saying, alias('text', saying));
  for (const { name } of [...internal.flatMap((host) => host.names), ...settings.devices]) {
    const [short] = name.split('.');
    const domain = getDomain(name);
    if (domain && domain !== name.toLowerCase()) hide(domain, `${alias('domain', domain)}.example`);
    if (/\p{L}/u.test(short)) hide(short, alias('host', short));
    hide(name, alias('host', short));
  }
  for (const { hosts, findings, capture, model } of analyses) {
    if (model.name !== SHIPPED_NAME) hide(model.name, alias('model', model.name));
    for (const site of [...hosts, ...findings].flatMap(({ sites }) => sites)) hide(site, alias('site', site));
    for (const { name, path, sha256 } of capture.files) {
      hide(name, alias('capture', sha256));
      hide(path, alias('capture', sha256));
    }
  }
  const verdicts = report.analyses.flatMap(({ findings }) => findings.flatMap((finding) => finding.verdict ?? []));
  const people = [...report.notes, ...report.pins, ...verdicts].map(({ author }) => author);
  for (const person of [...people, report.case?.assignee ?? '', settings.analyst])
    hide(person, alias('analyst', person));
  return names;
}
