import { Option, type Command } from 'commander';
import type { Measure } from '../../shared/containment.ts';
import { RULE_LANGUAGES, type RuleLanguage } from '../../shared/report.ts';
import { withProgress } from '../progress.ts';
import { checkSubject, readSubject, withSubjectOptions, type SubjectFlags } from '../report-subject.ts';
import { examples, paint, print, printJson } from '../terminal.ts';

interface Flags extends SubjectFlags {
  format?: RuleLanguage;
  isolate?: boolean;
  json?: boolean;
}

function printMeasure({ title, account, warnings, rules }: Measure): void {
  print(`\n  ${paint('bold', title)}\n  ${account}`);
  for (const warning of warnings) print(`  ${paint('yellow', 'Warning:')} ${warning}`);
  for (const [language, text] of Object.entries(rules)) {
    print(`\n    ${paint('dim', RULE_LANGUAGES[language as RuleLanguage])}\n${text.replace(/^/gm, '    ')}`);
  }
}

async function run(files: string[], flags: Flags, command: Command): Promise<void> {
  checkSubject(command, files, flags);
  const subject = await withProgress((context) => readSubject(files, flags, context));
  const { prepareReport } = await import('../../engine/jobs/export.ts');
  const { report } = prepareReport(subject, { findings: flags.finding });
  if (flags.format) {
    const { ruleFile } = await import('../../engine/reports/containment/rule-file.ts');
    return print(ruleFile(report, flags.format, Boolean(flags.isolate)).trimEnd());
  }
  const findings = report.analyses.flatMap((analysis) =>
    analysis.findings.flatMap(({ id, reference, title, advice, containment }) =>
      containment ? { id, reference, title, ...advice, ...containment } : [],
    ),
  );
  if (flags.json) return printJson({ summary: report.summary, findings });
  print(report.summary.join(' '));
  for (const { reference, title, remarks, measures } of findings) {
    print(`\n${paint('bold', `${reference}. ${title}`)}`);
    for (const remark of remarks) print(`  ${remark}`);
    measures.forEach(printMeasure);
  }
  if (findings.length) print('\nThese are suggestions to review. None has been applied.');
}

export function registerAdvise(program: Command): void {
  withSubjectOptions(program.command('advise').description('suggest rules that would contain each alert; applies none'))
    .addOption(
      new Option('-f, --format <name>', 'print one rule file').choices(Object.keys(RULE_LANGUAGES)).conflicts('json'),
    )
    .option('--isolate', 'in a rule file, cut local senders off altogether, not only from their target')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples({
        'gct advise capture.pcap': 'the rules, and what else each would cut',
        'gct advise capture.pcap --finding F1 --format nftables > contain.nft': 'one file to review and load yourself',
      }),
    )
    .action(run);
}
