import { backUp, exportCase, importCase } from '../../engine/store/archive.ts';
import { findCase, withStore } from '../../engine/store/index.ts';
import { restoreBackup } from '../../engine/store/restore.ts';
import { describeRestoration } from '../../shared/case-wording.ts';
import { plural } from '../../shared/format.ts';
import { answer, type OutputOptions } from '../subcommands.ts';
import { exitCodes, warn } from '../terminal.ts';
import { shortId } from './printing.ts';

type FileOptions = OutputOptions & { output: string; force?: boolean };

/** What could be taken in was, but a script must not mistake that for a clean run. */
function failWith(warnings: string[]): void {
  for (const warning of warnings) warn(warning);
  if (warnings.length) process.exitCode = exitCodes.badInput;
}

export async function exportOne(name: string, options: FileOptions): Promise<void> {
  const exported = await withStore(async (store) => {
    const found = findCase(store, name);
    await exportCase(store, found.id, { path: options.output, overwrite: options.force });
    return found;
  });
  answer(options, { case: exported, file: options.output }, `Exported "${exported.title}" to ${options.output}.`);
}

export async function importOne(file: string, options: OutputOptions): Promise<void> {
  const imported = await withStore((store) => importCase(store, file));
  const { title, id } = imported.case;
  answer(
    options,
    imported,
    `Imported "${title}" (${shortId(id)})${imported.isCopy ? ' as a copy, since it was here already' : ''}.`,
  );
  failWith(imported.problems);
}

export async function backUpAll(options: FileOptions): Promise<void> {
  const cases = await withStore((store) => backUp(store, { path: options.output, overwrite: options.force }));
  answer(options, { cases, file: options.output }, `Backed up ${plural(cases, 'case')} to ${options.output}.`);
}

export async function restoreAll(file: string, options: OutputOptions): Promise<void> {
  const restoration = await withStore((store) => restoreBackup(store, file));
  const { summary, warnings } = describeRestoration(restoration);
  answer(options, restoration, summary);
  failWith(warnings);
}
