import { describeRestoration } from '../../shared/case-wording.ts';
import type { Case, Restoration } from '../../shared/cases.ts';
import { formatDate, plural, safeText } from '../../shared/format.ts';
import { call, runJob } from '../ipc.ts';
import { useNotes } from '../notes/notes.ts';
import { usePreferences } from '../stores/preferences.ts';
import { toast } from '../ui/index.ts';

const CASE_FILES = [{ name: 'GCT Workbench case', extensions: ['gctcase'] }];
const BACKUP_FILES = [{ name: 'GCT Workbench backup', extensions: ['gctbackup'] }];

export async function exportCase({ id, title }: Case): Promise<void> {
  const defaultName = `${title.replace(/[^\p{L}\p{N}._-]+/gu, '-').slice(0, 60)}.gctcase`;
  const file = await call('files.save', { title: 'Export the case', defaultName, filters: CASE_FILES });
  if (!file) return;
  await useNotes().flush();
  await runJob('cases.export', { caseId: id, file });
  toast(`Exported to ${file.name}`);
}

export async function importCase(): Promise<void> {
  const [file] = await call('files.open', { title: 'Import a case', filters: CASE_FILES });
  if (!file) return;
  const imported = await runJob('cases.import', file);
  const done = `Imported "${safeText(imported.case.title)}"${imported.isCopy ? ' as a copy, since it was here already' : ''}`;
  if (imported.problems.length)
    throw new Error(`${done}, but it fails verification. ${safeText(imported.problems[0])}`);
  toast(done);
}

export async function backUpAll(): Promise<void> {
  const defaultName = `gct-${formatDate(Date.now() / 1000)}.gctbackup`;
  const file = await call('files.save', { title: 'Back up', defaultName, filters: BACKUP_FILES });
  if (!file) return;
  await useNotes().flush();
  toast(`Backed up ${plural(await runJob('cases.backUp', file), 'case')} to ${file.name}`);
}

export async function restoreBackup(): Promise<void> {
  const [file] = await call('files.open', { title: 'Restore a backup', filters: BACKUP_FILES });
  if (!file) return;
  const restoration = await runJob('cases.restore', file);
  await usePreferences().load();
  announce(restoration);
}

export async function salvageCases(): Promise<void> {
  announce(await runJob('cases.salvage', undefined));
}

function announce(restoration: Restoration): void {
  const { summary, warnings } = describeRestoration(restoration);
  if (warnings.length) throw new Error(safeText([summary, ...warnings.slice(0, 3)].join(' ')));
  toast(summary);
}
