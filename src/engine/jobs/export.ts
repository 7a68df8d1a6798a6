import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { currentAnalyses } from '../../shared/case-wording.ts';
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import { REPORT_FORMATS, type ReportOptions } from '../../shared/report.ts';
import { buildReport } from '../reports/build.ts';
import type { ReportSubject } from '../reports/subject.ts';
import { pseudonymKey } from '../store/pseudonym-key.ts';
import { renderPdf, renderText, type RenderOptions } from '../reports/render.ts';
import { checkDestination, saveFile, type Content, type Destination } from '../save-file.ts';
import { findingsOf, type Report } from '../reports/schema.ts';
import { readPreferences } from '../store/preferences.ts';
import type { keptResult } from './explore.ts';

export interface ExportOptions extends ReportOptions {
  /** In place of those in the settings. */
  organisation?: string;
  logoFile?: string;
  templateFile?: string;
}

/** A file, or a place such as the clipboard, under the name that the case log gives it. */
export type Outlet = Destination | { name: string; write: (content: Content) => Promise<void> };

export interface PreparedReport {
  report: Report;
  render: RenderOptions;
}

export async function subjectOfCaptures(paths: string[], context: JobContext): Promise<ReportSubject> {
  const { analyzeCapture } = await import('./analyze.ts');
  return { results: [await analyzeCapture(paths, context)], record: null, preferences: await readPreferences() };
}

/** One analysis of a case, or without an id the latest analysis of each capture in it. */
export async function subjectOfCase(
  nameOrId: string,
  analysisId?: string,
  load?: typeof keptResult,
): Promise<ReportSubject> {
  const { findCase, loadResult, readableOverviews, readCase, withStore } = await import('../store/index.ts');
  const preferences = await readPreferences();
  return withStore((store) => {
    const record = readCase(store, findCase(store, nameOrId).id);
    if (!record.analyses.length) throw new InputError(`The case "${record.case.title}" holds no analysis yet.`);
    const ids = analysisId ? [analysisId] : currentAnalyses(record.analyses).map(({ id }) => id);
    const results = ids.map((id) => (load ?? loadResult)(store, record.case.id, id));
    const unreported = currentAnalyses(record.analyses).filter(({ id }) => !ids.includes(id));
    return { results, record, others: readableOverviews(store, record.case.id, unreported), preferences };
  });
}

export function prepareReport(subject: ReportSubject, options: Omit<ExportOptions, 'format'>): PreparedReport {
  const { settings } = subject.preferences;
  const now = Date.now() / 1000;
  const preferences = {
    ...subject.preferences,
    settings: { ...settings, organisation: options.organisation ?? settings.organisation },
  };
  return {
    report: buildReport(
      { ...subject, preferences },
      { now, findings: options.findings, pseudonymKey: options.pseudonymise ? pseudonymKey() : undefined },
    ),
    render: {
      sections: options.sections,
      defang: options.defang,
      logoFile: options.logoFile ?? settings.logoFile,
      templateFile: options.templateFile ?? settings.reportTemplateFile,
    },
  };
}

/** Writes a report, and logs that in its case. Returns what the user should know is missing from it. */
export async function exportReport(
  subject: ReportSubject,
  options: ExportOptions,
  outlet: Outlet,
  context: JobContext,
): Promise<string[]> {
  const captures = subject.results.flatMap(({ analysis }) => analysis.capture.files.map((file) => file.path));
  if ('path' in outlet) await checkDestination(outlet, captures);
  context.onProgress?.({ stage: 'Writing the report', done: 0, total: null, unit: 'steps' });
  const prepared = prepareReport(subject, options);
  const { content, warnings } = await contentOf(subject, prepared, options, context);

  const digest = createHash('sha256');
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content) {
      context.signal?.throwIfAborted();
      if (subject.record) digest.update(chunk);
      yield chunk;
    }
  }
  await ('path' in outlet ? saveFile(outlet, hashed()) : outlet.write(hashed()));

  if (subject.record) {
    const caseId = subject.record.case.id;
    const traits = [
      plural(findingsOf(prepared.report).length, 'finding'),
      options.pseudonymise && 'pseudonymised',
      `SHA-256 ${digest.digest('hex')}`,
    ];
    const place = 'path' in outlet ? resolve(outlet.path) : outlet.name;
    const text = `Exported a report as ${REPORT_FORMATS[options.format].label} to ${place} (${traits.filter(Boolean).join(', ')})`;
    const { logEvent, withStore } = await import('../store/index.ts');
    await withStore((store) => logEvent(store, caseId, 'export', text));
  }
  return warnings;
}

async function contentOf(
  subject: ReportSubject,
  prepared: PreparedReport,
  { format }: ExportOptions,
  context: JobContext,
): Promise<{ content: Content; warnings: string[] }> {
  if (format === 'pdf') return { content: [await renderPdf(prepared.report, prepared.render)], warnings: [] };
  if (format === 'bundle') {
    const { evidenceBundle, missingPackets } = await import('./export-bundle.ts');
    return { content: evidenceBundle(subject.results, prepared, context), warnings: missingPackets(prepared.report) };
  }
  const { text, shortened } = await renderText(prepared.report, format, prepared.render);
  const warning = `Some detail was left out to fit ${REPORT_FORMATS[format].label}. The report's last line says which.`;
  return { content: [Buffer.from(text)], warnings: shortened ? [warning] : [] };
}
