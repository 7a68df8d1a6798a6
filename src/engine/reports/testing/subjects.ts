import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { writeScenario, type Scenario } from '../../../../bench/generator/scenario.ts';
import type { Analysis, Finding } from '../../../shared/analysis.ts';
import type { CaseRecord } from '../../../shared/cases.ts';
import { FORMAT_NAMES, REPORT_FORMATS } from '../../../shared/report.ts';
import { subjectOfCaptures } from '../../jobs/export.ts';
import { dataFolder } from '../../paths.ts';
import { buildReport, type BuildOptions } from '../build.ts';
import { renderPdf, renderText, type RenderOptions, type TextFormat } from '../render.ts';
import type { Report } from '../schema.ts';
import type { ReportSubject } from '../subject.ts';

export const NOW = Date.UTC(2026, 2, 3) / 1000;
export const TEXT_FORMATS = FORMAT_NAMES.filter(
  (name) => !REPORT_FORMATS[name].binary && name !== 'template',
) as TextFormat[];

export const isInstalled = (program: string): boolean => !spawnSync(program, ['-h']).error;

export const scratchFile = (name: string): string => join(dataFolder('scratch'), name);

export async function analysed(scenario: Scenario, name = `${randomUUID()}.pcap`): Promise<ReportSubject> {
  writeScenario(scratchFile(name), scenario);
  return subjectOfCaptures([scratchFile(name)], {});
}

export const analysisOf = (subject: ReportSubject): Analysis => subject.results[0].analysis;

export function findingOf(subject: ReportSubject, kind: Finding['kind']): Finding {
  const finding = analysisOf(subject).findings.find((each) => each.kind === kind);
  if (!finding) throw new Error(`The scenario raised no ${kind}.`);
  return finding;
}

export function changed(subject: ReportSubject, changes: Partial<Analysis>): ReportSubject {
  return { ...subject, results: [{ ...subject.results[0], analysis: { ...analysisOf(subject), ...changes } }] };
}

export function inCase(subject: ReportSubject, parts: Partial<CaseRecord> = {}): ReportSubject {
  const fields = {
    title: 'Lobby camera',
    status: 'open' as const,
    severity: null,
    assignee: '',
    tags: [],
    ticket: '',
    tlp: 'amber' as const,
  };
  const held = { ...fields, id: randomUUID(), createdAt: NOW, updatedAt: NOW, trashedAt: null };
  return { ...subject, record: { case: held, analyses: [], verdicts: [], notes: [], pins: [], ...parts } };
}

export const confirmed = (subject: ReportSubject): CaseRecord['verdicts'] =>
  analysisOf(subject).findings.map(({ id }) => ({
    findingId: id,
    verdict: 'confirmed',
    author: 'night-shift',
    time: NOW,
  }));

export const reportOn = (subject: ReportSubject, options: Partial<BuildOptions> = {}): Report =>
  buildReport(subject, { now: NOW, ...options });

export const written = async (report: Report, format: TextFormat, options: RenderOptions = {}): Promise<string> =>
  (await renderText(report, format, options)).text;

export async function pdfText(report: Report, options: RenderOptions = {}): Promise<string> {
  return spawnSync('pdftotext', ['-', '-'], { input: await renderPdf(report, options), encoding: 'utf8' }).stdout;
}
