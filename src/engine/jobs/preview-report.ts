import { parse } from 'node:path';
import { REPORT_FORMATS, type ReportOptions, type ReportPreview } from '../../shared/report.ts';
import type { ReportSubject } from '../reports/subject.ts';
import { fit } from '../reports/document/fit.ts';
import type { Document } from '../reports/document/tree.ts';
import { REPORT_CSS } from '../reports/formats/html-style.ts';
import { toHtml, toPage } from '../reports/formats/html.ts';
import { templateExtension } from '../reports/formats/template.ts';
import { logoOf, renderText, withPictures } from '../reports/render.ts';
import { findingsOf } from '../reports/schema.ts';
import { clip } from '../reports/strings.ts';
import { prepareReport, type PreparedReport } from './export.ts';

/** More would make the page slow to lay out, and nobody reads it there. */
const PREVIEW_LENGTH = 300_000;

export async function previewReport(subject: ReportSubject, options: ReportOptions): Promise<ReportPreview> {
  const { format } = options;
  const prepared = prepareReport(subject, options);
  const { report, render } = prepared;
  const rendered = format === 'pdf' || format === 'bundle' ? null : await renderText(report, format, render);
  const document = rendered ? rendered.document : withPictures(report, render);
  const logo = document && !REPORT_FORMATS[format].limit ? await logoOf(render) : null;
  const short = (whole: Document): Document =>
    fit(whole, (part) => toHtml(part, null), PREVIEW_LENGTH, 'this preview').document;
  return {
    page: document ? { body: toPage(short(document), logo), css: REPORT_CSS } : null,
    source: rendered && clip(rendered.text, PREVIEW_LENGTH),
    bytes: rendered && Buffer.byteLength(rendered.text),
    shortened: rendered?.shortened ?? false,
    findings: findingsOf(report).length,
    fileName: fileNameOf(prepared, options),
  };
}

/** From the report and not its subject, so that a pseudonymised one does not give the capture's name away. */
function fileNameOf({ report, render }: PreparedReport, { format }: ReportOptions): string {
  const name =
    report.analyses.length > 1 && report.case
      ? report.case.title
      : parse(report.analyses[0].capture.files[0]?.name ?? '').name;
  const extension =
    format === 'template' ? templateExtension(render.templateFile ?? '') : REPORT_FORMATS[format].extension;
  const suffix =
    { bundle: 'evidence', pdf: 'report', html: 'report', markdown: 'report', template: 'report' }[format as string] ??
    format;
  return `${name.replace(/[^\p{L}\d_-]+/gu, '-').slice(0, 60)}-${suffix}.${extension}`;
}
