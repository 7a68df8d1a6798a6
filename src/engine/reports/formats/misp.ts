// The MISP core format, in which numbers are strings: https://www.misp-standard.org/rfc/misp-standard-core.html
import { v5 as uuidFromName } from 'uuid';
import { technique } from '../../../shared/techniques.ts';
import { findingsOf, type Observable, type Report } from '../schema.ts';
import { clip, isoTime, jsonText } from '../strings.ts';
import { distinctObservables, techniqueIds } from './observables.ts';

/** 1 is high and 4 is undefined. */
const THREAT_LEVELS = { critical: '1', high: '1', medium: '2', low: '3', info: '4' };
const ANALYSIS_STAGES = { open: '0', investigating: '1', contained: '1', closed: '2' };
const DISTRIBUTION = { organisationOnly: '0', asEvent: '5' };
const MAX_INFO = 256;

function typeOf({ form, part }: Observable): string {
  if (form === 'mac') return 'mac-address';
  if (form === 'domain') return 'domain';
  return part === 'sender' ? 'ip-src' : 'ip-dst';
}

export function toMisp(report: Report, markdown: string): string {
  const timestamp = String(Math.floor(report.generatedAt));
  const entry = (name: string): object => ({
    uuid: uuidFromName(name, report.id),
    timestamp,
    distribution: DISTRIBUTION.asEvent,
  });
  const attribute = (category: string, type: string, value: string, comment: string, indicator = false): object => ({
    ...entry(`${type} ${value}`),
    category,
    type,
    value,
    comment,
    to_ids: indicator,
    disable_correlation: !indicator,
  });
  const findings = findingsOf(report);
  const files = new Map(
    report.analyses.flatMap(({ capture }) => capture.files.map((file) => [file.sha256, file.name])),
  );
  const flows = new Map(
    findings.flatMap(({ communityId, reference }) => (communityId ? [[communityId, reference]] : [])),
  );
  const tags = [
    ...(report.case ? [`tlp:${report.case.tlp}`, ...report.case.tags] : []),
    ...techniqueIds(report)
      .map(technique)
      .map(({ id, name, matrix }) =>
        matrix === 'ICS' ? `mitre-attack-ics:${id}` : `misp-galaxy:mitre-attack-pattern="${name} - ${id}"`,
      ),
  ];
  return jsonText({
    Event: {
      uuid: report.id,
      info: clip(report.title, MAX_INFO),
      date: isoTime(findings[0]?.start ?? report.generatedAt).slice(0, 10),
      timestamp,
      published: false,
      distribution: DISTRIBUTION.organisationOnly,
      threat_level_id: THREAT_LEVELS[report.severity ?? 'info'],
      analysis: ANALYSIS_STAGES[report.case?.status ?? 'open'],
      Tag: tags.map((name) => ({ name })),
      Attribute: [
        ...distinctObservables(report).map((each) =>
          attribute('Network activity', typeOf(each), each.value, each.comment, each.indicator),
        ),
        ...[...flows].map(([id, reference]) =>
          attribute('Network activity', 'community-id', id, `First flow of ${reference}`),
        ),
        ...findings.map(({ reference, title, summary }) =>
          attribute('Other', 'text', `${reference}. ${title}. ${summary}`, ''),
        ),
        ...[...files].map(([sha256, name]) => attribute('External analysis', 'sha256', sha256, `The capture ${name}`)),
      ],
      EventReport: [{ ...entry('report'), name: 'Report', content: markdown }],
    },
  });
}
