import { hostAt } from '../engine/results/host-at.ts';
import type { AnalysisTables } from '../engine/results/tables.ts';
import type { Analysis, Finding, Health } from '../shared/analysis.ts';
import { ATTACK_TYPE_LABELS, isAlert, type Severity } from '../shared/attack-types.ts';
import { formatBytes, formatCount, formatDuration, formatList, formatSpan, plural } from '../shared/format.ts';
import { headlineOf } from '../shared/headline.ts';
import { describeRule, type AnalysisView } from '../shared/safelist.ts';
import { paint, terminalSafe } from './terminal.ts';

const SEVERITY_STYLES: Record<Severity, Parameters<typeof paint>[0]> = {
  critical: ['bold', 'magenta'],
  high: ['bold', 'red'],
  medium: ['bold', 'yellow'],
  low: 'cyan',
  info: 'dim',
};
const MINOR_SHOWN = 15;
const SITES_SHOWN = 10;
const INDENT = 10;

/** The analysis with every host, and what the safelist hides. */
export function analysisJson(
  { analysis, hidden }: AnalysisView,
  tables: AnalysisTables,
): Analysis & { hidden: object[] } {
  return {
    ...analysis,
    leads: undefined,
    hosts: Array.from(tables.hosts.kind, (_, row) => hostAt({ analysis, tables }, row)),
    hidden: hidden.map(({ finding, rule }) => ({
      id: finding.id,
      title: finding.title,
      rule: rule && describeRule(rule),
    })),
  };
}

export function analysisText(
  { analysis, hidden }: AnalysisView,
  options: { zone: string; all: boolean; caseName?: string },
): string {
  const { capture, findings, totals, model, health, timeline } = analysis;
  const headline = headlineOf(analysis, hidden.filter(({ finding }) => isAlert(finding)).length);
  const detailed = findings.filter((finding) => options.all || isAlert(finding));
  const minor = findings.slice(detailed.length);
  const seconds =
    capture.firstTime && capture.lastTime ? (Date.parse(capture.lastTime) - Date.parse(capture.firstTime)) / 1000 : 0;
  const blocks = [
    [paint('bold', terminalSafe(headline.sentence)), ...(headline.detail ? [wrap(headline.detail, 0)] : [])],
    ...detailed.map((finding) => findingLines(finding, options.zone)),
    [
      ...minor
        .slice(0, MINOR_SHOWN)
        .map((finding) => severityTag(finding) + terminalSafe([finding.title, ...seenAt(finding)].join(' · '))),
      ...(minor.length > MINOR_SHOWN ? [`${formatCount(minor.length - MINOR_SHOWN)} more; --all shows them.`] : []),
    ],
    [
      paint('bold', 'Capture'),
      ...[
        `${formatList(
          capture.files.map(({ name }) => name),
          3,
        )}: ${plural(capture.packets, 'packet')}, ${formatBytes(capture.bytes)}${timeline.packets.length > 0 ? `, ${formatDuration(seconds)}` : ''}`,
        `${plural(totals.devices, 'local device')} among ${plural(totals.hosts, 'host')}, ${plural(totals.flows, 'flow')}`,
        ...healthLines(health),
        `Model: ${model.name} on the ${model.backend === 'native' ? 'native' : 'WASM'} backend; it flags ${plural(analysis.hosts.filter(({ flagged }) => flagged).length, 'host')}`,
        ...(options.caseName === undefined ? [] : [`Stored in the case "${options.caseName}".`]),
      ].map((line) => `  ${wrap(line, 2)}`),
    ],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function healthLines({ frames, tunnels, limits }: Health): string[] {
  const counts = Object.entries(frames).flatMap(([outcome, count]) =>
    count > 0 ? `${formatCount(count)} ${outcome}` : [],
  );
  const kinds = [...new Set(tunnels.map(({ kind }) => kind))];
  return [
    ...(counts.length > 0 ? [`Frames: ${counts.join(', ')}`] : []),
    ...(kinds.length > 0 ? [`Hosts are shown from inside ${formatList(kinds)} tunnels.`] : []),
    ...limits,
  ];
}

const severityTag = ({ severity }: Finding): string =>
  paint(SEVERITY_STYLES[severity], severity.toUpperCase().padEnd(INDENT));

const seenAt = ({ sites }: Finding): string[] =>
  sites.length > 0 ? [`seen at ${formatList(sites, SITES_SHOWN)}`] : [];

function findingLines(finding: Finding, zone: string): string[] {
  const margin = ' '.repeat(INDENT);
  const facts = [
    ATTACK_TYPE_LABELS[finding.type],
    `${formatSpan(finding.start, finding.end, zone)} ${zone}`,
    `${finding.confidence} confidence`,
    ...finding.techniques,
    ...seenAt(finding),
  ];
  return [
    severityTag(finding) + paint('bold', wrap(finding.title, INDENT)),
    margin + paint('dim', terminalSafe(facts.join(' · '))),
    margin + wrap(finding.summary, INDENT),
    ...[...finding.evidence, ...finding.impact].map((sentence) => `${margin}- ${wrap(sentence, INDENT + 2)}`),
    // On one line, so that it can be copied.
    `${margin}${paint('dim', `Filter (${plural(finding.packets, 'frame')}):`)} ${terminalSafe(finding.filter)}`,
  ];
}

/** Safe for the terminal and broken to its width; a pipe gets whole lines. */
function wrap(text: string, indent: number): string {
  const safe = terminalSafe(text);
  if (!process.stdout.columns) return safe;
  const width = Math.max(40, Math.min(process.stdout.columns, 120) - indent);
  return safe.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), `$1\n${' '.repeat(indent)}`);
}
