import type { Command } from 'commander';
import type { ReportSubject } from '../engine/reports/subject.ts';
import type { JobContext } from '../shared/job.ts';

export interface SubjectFlags {
  case?: string;
  finding?: string[];
}

export const commaList = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
];

/** What `gct report` and `gct advise` are about: captures, or a case. */
export function withSubjectOptions(command: Command): Command {
  return command
    .argument('[files...]', 'captures or summaries, read as one; "-" for standard input')
    .option('--case <name>', 'a stored case, with its verdicts and notes, in place of files')
    .option('--finding <ids>', 'only these findings, as F1,F2 or by the start of their ids', commaList);
}

export function checkSubject(command: Command, files: string[], flags: SubjectFlags): void {
  if (!files.length && flags.case === undefined) command.error('error: give a capture, or --case NAME');
  if (flags.finding?.length === 0) command.error('error: --finding names no finding');
  if (files.length && flags.case !== undefined) {
    command.error('error: give either captures or --case. To add a capture to a case: gct analyze FILE --case NAME');
  }
}

export async function readSubject(files: string[], flags: SubjectFlags, context: JobContext): Promise<ReportSubject> {
  const { subjectOfCaptures, subjectOfCase } = await import('../engine/jobs/export.ts');
  return flags.case === undefined ? subjectOfCaptures(files, context) : subjectOfCase(flags.case);
}
