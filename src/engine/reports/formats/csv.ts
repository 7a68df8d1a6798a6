import { stringify } from 'csv-stringify/sync';
import { formatService } from '../../../shared/format.ts';
import { hostsById } from '../../../shared/parties.ts';
import type { Party, Report } from '../schema.ts';
import { isoTime } from '../strings.ts';

const COLUMNS = [
  ...[
    'reference',
    'id',
    'severity',
    'confidence',
    'type',
    'kind',
    'title',
    'start',
    'end',
    'senders',
    'other_sources',
    'targets',
  ],
  ...[
    'service',
    'domain',
    'packets',
    'bytes',
    'score',
    'techniques',
    'verdict',
    'summary',
    'filter',
    'community_id',
    'capture',
    'sha256',
    'sites',
  ],
];

/** A spreadsheet that splits at semicolons ignores our quotes, and would start a cell in the middle of a text. */
export const withoutFormulas = (text: string): string => text.replace(/(?=[=+@-])(?<=^\s*|;\s*)/g, "'");

export const CSV_OPTIONS = {
  record_delimiter: 'windows',
  escape_formulas: true,
  cast: { string: withoutFormulas },
} as const;

export function toCsv(report: Report, change: (text: string) => string): string {
  const records = report.analyses.flatMap(({ findings, hosts: listed, capture }) => {
    const hosts = hostsById(listed);
    return findings.map((finding) => {
      const labels = (...parts: Party['part'][]): string =>
        change(
          finding.parties
            .flatMap(({ part, host }) => (parts.includes(part) ? (hosts.get(host)?.label ?? []) : []))
            .join(', '),
        );
      return {
        ...finding,
        title: change(finding.title),
        summary: change(finding.summary),
        domain: change(finding.domain ?? ''),
        start: isoTime(finding.start),
        end: isoTime(finding.end),
        senders: labels('sender'),
        other_sources: labels('forged', 'crowd', 'reflector'),
        targets: labels('target', 'endpoint'),
        service: finding.service && formatService(finding.service),
        techniques: finding.techniques.join(' '),
        verdict: finding.verdict?.verdict,
        sites: finding.sites.join(', '),
        community_id: finding.communityId,
        capture: capture.files.map((file) => file.name).join(', '),
        sha256: capture.files.map((file) => file.sha256).join(' '),
      };
    });
  });
  return stringify(records, { ...CSV_OPTIONS, header: true, columns: COLUMNS });
}
