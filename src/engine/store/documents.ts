// What can be searched for in a case.
import type { Host } from '../../shared/analysis.ts';
import type { SearchHit } from '../../shared/cases.ts';
import { hostTitle } from '../../shared/format.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { addressText } from '../traffic/stand-ins.ts';
import type { Items } from './items.ts';

/** So many hosts get a document each. The rest share them, as a row for each would take most of the time of saving. */
const HOSTS_PER_DOCUMENT = 200;

export interface SearchDocument {
  kind: SearchHit['matches'][number]['kind'];
  /** The id of the host or finding; the first line of the text is then its title. */
  ref: string;
  text: string;
}

const searchable = (kind: SearchDocument['kind'], lines: (string | null)[], ref = ''): SearchDocument => ({
  kind,
  ref,
  text: lines.filter(Boolean).join('\n'),
});

export function documentsOfItem(kind: string, value: unknown): SearchDocument[] {
  switch (kind) {
    case 'case': {
      const { title, ticket, assignee, tags } = value as Items['case'];
      return [searchable('case', [title, ticket, assignee, tags.join(', ')])];
    }
    case 'analysis':
      return (value as Items['analysis']).captures.map(({ name, sha256 }) => searchable('capture', [name, sha256]));
    case 'note':
      return [searchable('note', [(value as Items['note']).text])];
    case 'pin':
      return [searchable('pin', [(value as Items['pin']).title])];
    default:
      return [];
  }
}

function wordsOf({ addresses, macs, names, vendor }: Host): string {
  return [...addresses, ...macs, ...names.map(({ name }) => name), vendor].filter(Boolean).join(', ');
}

export function documentsOfResult({ analysis, tables }: AnalysisResult): SearchDocument[] {
  const findings = analysis.findings.map(({ id, title, summary, domain }) =>
    searchable('finding', [title, summary, domain], id),
  );
  const hosts = analysis.hosts
    .slice(0, HOSTS_PER_DOCUMENT)
    .map((host) => searchable('host', [hostTitle(host), wordsOf(host)], host.id));

  const lines = analysis.hosts.slice(HOSTS_PER_DOCUMENT).map(wordsOf);
  const { detail, address, name } = tables.hosts;
  for (let row = 0; row < detail.length; row++) {
    if (detail[row] < 0) lines.push(`${addressText(tables.addresses.words, address[row])} ${tables.texts[name[row]]}`);
  }
  for (let start = 0; start < lines.length; start += HOSTS_PER_DOCUMENT) {
    hosts.push(searchable('host', lines.slice(start, start + HOSTS_PER_DOCUMENT)));
  }
  return [...findings, ...hosts];
}
