import { once } from 'node:events';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Outlet } from '../../engine/jobs/export.ts';
import {
  FORMAT_NAMES,
  REPORT_FORMATS,
  SECTION_NAMES,
  type ReportFormat,
  type ReportSection,
} from '../../shared/report.ts';
import { withProgress } from '../progress.ts';
import { checkSubject, commaList, readSubject, withSubjectOptions, type SubjectFlags } from '../report-subject.ts';
import { examples, printJson, warn } from '../terminal.ts';

interface Flags extends SubjectFlags {
  format?: ReportFormat;
  output?: string;
  force?: boolean;
  sections?: ReportSection[];
  without?: ReportSection[];
  defang?: boolean;
  pseudonymise?: boolean;
  pseudonymize?: boolean;
  organisation?: string;
  logo?: string;
  template?: string;
  schema?: boolean;
}

const standardOutput: Outlet = {
  name: 'standard output',
  async write(content) {
    for await (const chunk of content) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  },
};

function sectionList(value: string, earlier?: string[]): string[] {
  const names = commaList(value, earlier);
  if (names.every((name) => SECTION_NAMES.includes(name as ReportSection))) return names;
  throw new InvalidArgumentError(`The sections are ${SECTION_NAMES.join(', ')}.`);
}

/** Their programs would call a file of Markdown damaged. */
const OFFICE_FILE = /\.(docx?|xlsx?|pptx?|od[tsp]|rtf)$/i;

function formatOf({ format, template, output }: Flags): ReportFormat {
  const byExtension = (['pdf', 'html', 'json', 'csv', 'bundle'] as const).find((name) =>
    output?.toLowerCase().endsWith(`.${REPORT_FORMATS[name].extension}`),
  );
  return format ?? (template ? 'template' : (byExtension ?? 'markdown'));
}

async function run(files: string[], flags: Flags, command: Command): Promise<void> {
  if (flags.schema) return printJson((await import('../../engine/reports/schema.ts')).reportJsonSchema());
  checkSubject(command, files, flags);
  const format = formatOf(flags);
  const destination =
    flags.output && flags.output !== '-' ? { path: flags.output, overwrite: Boolean(flags.force) } : null;
  if (flags.template && format !== 'template')
    command.error(`error: --template cannot be combined with --format ${format}`);
  if (!flags.format && !flags.template && OFFICE_FILE.test(flags.output ?? '')) {
    command.error('error: Office files cannot be written. Word opens a report named .html, and Excel one named .csv.');
  }
  if (!destination && REPORT_FORMATS[format].binary && process.stdout.isTTY) {
    command.error(`error: ${format} is not text and would garble the terminal. Give -o FILE, or redirect the output.`);
  }
  const [{ exportReport }, { checkDestination }] = await Promise.all([
    import('../../engine/jobs/export.ts'),
    import('../../engine/save-file.ts'),
  ]);
  if (destination) await checkDestination(destination, files);
  const options = {
    format,
    findings: flags.finding,
    sections: (flags.sections ?? SECTION_NAMES).filter((section) => !flags.without?.includes(section)),
    defang: flags.defang,
    pseudonymise: flags.pseudonymise ?? flags.pseudonymize,
    organisation: flags.organisation,
    logoFile: flags.logo,
    templateFile: flags.template,
  };
  const subject = await withProgress((context) => readSubject(files, flags, context));
  // A progress line would end up in the middle of a report on the terminal.
  const warnings = await withProgress((context) =>
    exportReport(subject, options, destination ?? standardOutput, destination ? context : { signal: context.signal }),
  );
  for (const { analysis } of subject.results) if (analysis.health.unanalysable) warn(analysis.health.unanalysable);
  warnings.forEach((warning) => warn(warning));
}

export function registerReport(program: Command): void {
  withSubjectOptions(program.command('report').description('write an incident ticket or a machine-readable report'))
    .addOption(
      new Option('-f, --format <name>', "markdown, unless the output's extension says otherwise").choices(FORMAT_NAMES),
    )
    .option('-o, --output <file>', 'write to this file, not to standard output')
    .option('--force', 'replace the file if it exists')
    .option('--sections <names>', `only these of: ${SECTION_NAMES.join(', ')}`, sectionList)
    .option('--without <names>', 'leave these sections out', sectionList)
    .option('--defang', 'spell addresses and domains so that they are not clickable')
    .option('--pseudonymise', 'replace internal addresses, MACs and names; leaves out packets and rules')
    .addOption(new Option('--pseudonymize').hideHelp())
    .option('--organisation <name>', 'who issues the report')
    .option('--logo <file>', 'a PNG or JPEG picture, for pdf and html')
    .option('--template <file>', 'write the report with this Liquid template')
    .option('--schema', 'print the JSON Schema of the json format')
    .addHelpText(
      'after',
      examples({
        'gct report capture.pcap -o ticket.pdf': 'a ticket with pictures',
        'gct report capture.pcap --format jira --finding F1': 'one finding, to paste into Jira',
        'gct report --case "Camera outage" --format bundle -o evidence.zip': "a case's report, packets and hashes",
      }),
    )
    .action(run);
}
