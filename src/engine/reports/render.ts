import { InputError } from '../../shared/errors.ts';
import { REPORT_FORMATS, type ReportFormat, type ReportOptions } from '../../shared/report.ts';
import { defang } from './defang.ts';
import { compose } from './document/compose.ts';
import { fit, type Fitted } from './document/fit.ts';
import type { Document } from './document/tree.ts';
import { toAdf } from './formats/adf.ts';
import { toCsv } from './formats/csv.ts';
import { toHtml } from './formats/html.ts';
import { toJira } from './formats/jira.ts';
import { toMarkdownText } from './formats/markdown.ts';
import { toMisp } from './formats/misp.ts';
import { toOcsf } from './formats/ocsf.ts';
import { toServiceNow } from './formats/servicenow.ts';
import { toStix } from './formats/stix.ts';
import { toTheHive } from './formats/thehive.ts';
import { findingsOf, type Report } from './schema.ts';
import { jsonText } from './strings.ts';
import { readLogo } from './user-files.ts';

export type TextFormat = Exclude<ReportFormat, 'pdf' | 'bundle'>;

export interface RenderOptions extends Pick<ReportOptions, 'sections' | 'defang'> {
  logoFile?: string | null;
  templateFile?: string | null;
}

export interface Rendered {
  text: string;
  shortened: boolean;
  /** What the text says, for formats that people read. */
  document?: Document;
}

const LIMITED_WRITERS = { markdown: toMarkdownText, jira: toJira, adf: toAdf, servicenow: toServiceNow };

export const logoOf = async ({ logoFile }: RenderOptions): Promise<string | null> =>
  logoFile ? readLogo(logoFile) : null;

export const withPictures = (report: Report, options: RenderOptions): Document =>
  compose(report, { ...options, withPictures: true });

export async function renderPdf(report: Report, options: RenderOptions): Promise<Uint8Array> {
  const { toPdf } = await import('./formats/pdf.ts');
  return toPdf(withPictures(report, options), await logoOf(options));
}

export async function renderText(report: Report, format: TextFormat, options: RenderOptions): Promise<Rendered> {
  const limited = (name: keyof typeof LIMITED_WRITERS): Fitted => {
    const document = compose(report, { ...options, withPictures: false });
    return fit(document, LIMITED_WRITERS[name], REPORT_FORMATS[name].limit!, REPORT_FORMATS[format].label);
  };
  const whole = (text: string): Rendered => ({ text, shortened: false });
  const change = options.defang ? defang : (text: string): string => text;
  switch (format) {
    case 'markdown':
    case 'jira':
    case 'adf':
    case 'servicenow':
      return limited(format);
    case 'html': {
      const document = withPictures(report, options);
      return { ...whole(toHtml(document, await logoOf(options))), document };
    }
    case 'misp':
    case 'thehive': {
      const { text, shortened } = limited('markdown');
      return { text: (format === 'misp' ? toMisp : toTheHive)(report, text), shortened };
    }
    case 'json':
      return whole(jsonText(report));
    case 'stix':
      return whole(toStix(report));
    case 'csv':
    case 'ocsf':
      refuseSilence(report, format);
      return whole(format === 'csv' ? toCsv(report, change) : toOcsf(report));
    case 'template': {
      if (!options.templateFile)
        throw new InputError('No template is chosen. Choose one in the settings, or give --template FILE.');
      const { fromTemplate } = await import('./formats/template.ts');
      return whole(await fromTemplate(report, options.templateFile, change));
    }
  }
}

/** These formats hold only findings, so an empty one would read as a clean capture. */
function refuseSilence(report: Report, format: ReportFormat): void {
  const reason = report.analyses.find(({ health }) => health.unanalysable)?.health.unanalysable;
  if (reason && !findingsOf(report).length) {
    throw new InputError(
      `${reason} An empty ${REPORT_FORMATS[format].label} file would look like a clean result, so none is written.`,
    );
  }
}
