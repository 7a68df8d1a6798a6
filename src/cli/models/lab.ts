import type { DataSetExport } from '../../engine/jobs/export-data-set.ts';
import { tableTitle, type LabOptions, type Study } from '../../shared/lab.ts';
import { withProgress } from '../progress.ts';
import { answer, printColumns, printHeading, type OutputOptions } from '../subcommands.ts';
import { paint, print, printJson, terminalSafe, warn } from '../terminal.ts';

type EvaluateFlags = OutputOptions & LabOptions & { models?: string[]; study?: Study[] };
type ExportFlags = OutputOptions & Pick<DataSetExport, 'format' | 'seed'> & { output: string; force?: boolean };

export async function evaluateModels(labels: string | undefined, flags: EvaluateFlags): Promise<void> {
  const { evaluate } = await import('../../engine/jobs/evaluate.ts');
  const request = { ...flags, labels: labels ?? null, architectures: flags.models, studies: flags.study };
  const { evaluation, path } = await withProgress((context) => evaluate(request, context));
  evaluation.warnings.forEach(warn);
  if (flags.json) return printJson(evaluation);
  for (const table of evaluation.tables) {
    printHeading(tableTitle(table));
    printColumns([table.header, ...table.rows], { header: true });
    print(paint('dim', table.note));
  }
  printHeading(evaluation.verdict);
  print(terminalSafe(`The result and its splits are saved in ${path}, and shown in the app under Models.`));
}

export async function exportTables(labels: string | undefined, flags: ExportFlags): Promise<void> {
  const { exportDataSet } = await import('../../engine/jobs/export-data-set.ts');
  const request = { ...flags, labels: labels ?? null, folder: flags.output, overwrite: flags.force };
  const result = await withProgress((context) => exportDataSet(request, context));
  result.warnings.forEach(warn);
  answer(flags, result, ...result.files.map((file) => `Wrote ${file}`));
}
