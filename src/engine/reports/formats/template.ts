import { isUtf8 } from 'node:buffer';
import { extname } from 'node:path';
import { Liquid, LiquidError } from 'liquidjs';
import { InputError } from '../../../shared/errors.ts';
import { formatBytes, formatCount, formatDuration, formatZonedTime } from '../../../shared/format.ts';
import { hostsById } from '../../../shared/parties.ts';
import { escapeHtml } from '../element.ts';
import type { Report } from '../schema.ts';
import { readSmallFile } from '../user-files.ts';
import { withoutFormulas } from './csv.ts';
import { escapeJira } from './jira.ts';
import { escapeMarkdown } from './markdown.ts';
import { escapeServiceNow } from './servicenow.ts';

const LIMITS = { fileBytes: 1_000_000, milliseconds: 10_000, memory: 100_000_000 };

/** By the extension of the template's name, so that values stay text in whatever it writes. */
const ESCAPES: Record<string, (text: string) => string> = {
  html: escapeHtml,
  htm: escapeHtml,
  xml: escapeHtml,
  md: escapeMarkdown,
  jira: escapeJira,
  json: (text) => JSON.stringify(text).slice(1, -1),
  csv: (text) => `"${withoutFormulas(text).replaceAll('"', '""')}"`,
};

/** "md" for both ticket.md and ticket.md.liquid. */
export const templateExtension = (path: string): string =>
  extname(path.toLowerCase().replace(/\.liquid$/, '')).slice(1) || 'txt';

/** Liquid has no way to run code. With an empty set of templates to include, it has none to read a file either. */
export async function fromTemplate(report: Report, path: string, change: (text: string) => string): Promise<string> {
  const bytes = await readSmallFile(path, 'template', LIMITS.fileBytes);
  const source = new TextDecoder().decode(bytes);
  if (!source.trim()) throw new InputError(`The template ${path} is empty.`);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new InputError(`The template ${path} is not UTF-8 text. Save it as UTF-8.`);
  const extension = templateExtension(path);
  const escape = Object.hasOwn(ESCAPES, extension) ? ESCAPES[extension] : escapeServiceNow;
  const liquid = new Liquid({
    templates: {},
    relativeReference: false,
    ownPropertyOnly: true,
    strictFilters: true,
    strictVariables: true,
    lenientIf: true,
    renderLimit: LIMITS.milliseconds,
    memoryLimit: LIMITS.memory,
    outputEscape: (value: unknown) => escape(change([value ?? ''].flat().join(', '))),
  });
  // These write a value without passing it through the escape.
  for (const tag of ['echo', 'cycle']) delete liquid.tags[tag];
  const filters = { time: formatZonedTime, duration: formatDuration, bytes: formatBytes, count: formatCount };
  for (const [name, format] of Object.entries(filters))
    liquid.registerFilter(name, (value: unknown) => format(Number(value)));

  const findings = report.analyses.flatMap((analysis) => {
    const hosts = hostsById(analysis.hosts);
    return analysis.findings.map((finding) => ({
      ...finding,
      parties: finding.parties.map(({ part, host }) => ({ part, host: hosts.get(host) })),
    }));
  });
  try {
    return liquid.parseAndRenderSync(source, { ...report, findings }) as string;
  } catch (error) {
    throw LiquidError.is(error) ? new InputError(`The template ${path} cannot be used: ${error.message}`) : error;
  }
}
