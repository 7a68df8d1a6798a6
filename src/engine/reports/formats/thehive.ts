// The body of POST /api/v1/alert in TheHive 5.
import { findingsOf, type Report } from '../schema.ts';
import { clip, epochMilliseconds, jsonText } from '../strings.ts';
import { distinctObservables, techniqueIds } from './observables.ts';

const SEVERITIES = { info: 1, low: 1, medium: 2, high: 3, critical: 4 };
const TLP_LEVELS = { clear: 0, green: 1, amber: 2, 'amber+strict': 3, red: 4 };
const DATA_TYPES = { ipv4: 'ip', ipv6: 'ip', mac: 'other', domain: 'domain' };
const MAX_TITLE = 512;
const MAX_TAG = 128;

export function toTheHive(report: Report, markdown: string): string {
  const findings = findingsOf(report);
  const tags = [...findings.map((finding) => finding.type), ...techniqueIds(report), ...(report.case?.tags ?? [])];
  const tlp = TLP_LEVELS[report.case?.tlp ?? 'amber'];
  return jsonText({
    type: 'network-capture',
    source: report.generator.product,
    sourceRef: report.id,
    title: clip(report.title, MAX_TITLE),
    description: markdown,
    severity: SEVERITIES[report.severity ?? 'info'],
    date: epochMilliseconds(findings[0]?.start ?? report.generatedAt),
    tlp,
    tags: [...new Set(tags.map((tag) => clip(tag, MAX_TAG)))],
    observables: distinctObservables(report).map(({ form, value, part, comment, indicator }) => ({
      dataType: DATA_TYPES[form],
      data: value,
      message: comment,
      tags: [part],
      // Each has its own, which decides whether it may be sent to outside analysers.
      tlp,
      ioc: indicator,
      sighted: true,
    })),
  });
}
