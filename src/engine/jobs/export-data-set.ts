import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { JobContext } from '../../shared/job.ts';
import { DATA_FORMATS, DATA_TABLES, dataTable } from '../lab/data-export.ts';
import { resolveModel } from '../model/library.ts';
import { loadModel } from '../model/score-hosts.ts';
import { checkDestination, saveFile } from '../save-file.ts';
import { readPreferences } from '../store/preferences.ts';
import { readDataSet, type DataSetRequest } from './read-data-set.ts';

export interface DataSetExport extends DataSetRequest {
  folder: string;
  format?: keyof typeof DATA_FORMATS;
  seed?: number;
  overwrite?: boolean;
}

/** Writes the five tables, scored by the active model, and the split. */
export async function exportDataSet(
  request: DataSetExport,
  context: JobContext = {},
): Promise<{ files: string[]; warnings: string[] }> {
  const { folder, format = 'parquet', seed = 1, overwrite = false } = request;
  const files = [...DATA_TABLES.map((name) => `${name}.${format}`), 'splits.json'].map((name) => join(folder, name));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const path of files) await checkDestination({ path, overwrite }, []);

  const model = await loadModel(resolveModel((await readPreferences()).settings.activeModel));
  const { splits, folds, warnings } = await readDataSet(request, [seed], context);
  for (const [at, name] of DATA_TABLES.entries()) {
    context.onProgress?.({ stage: 'Writing tables', done: at, total: DATA_TABLES.length, unit: 'steps' });
    await nextTurn(undefined, { signal: context.signal });
    await saveFile({ path: files[at], overwrite }, DATA_FORMATS[format](dataTable(name, folds[0], model)));
  }
  const saved = JSON.stringify({ format: 1, splits: splits.slice(0, 1) }, null, 2);
  await saveFile({ path: files.at(-1)!, overwrite }, [Buffer.from(`${saved}\n`)]);
  return { files, warnings };
}
