import { defineStore } from 'pinia';
import { reactive, shallowRef } from 'vue';
import { safeText } from '../../shared/format.ts';
import type { FileHandle } from '../../shared/ipc/files.ts';
import type { Input } from '../../shared/ipc/index.ts';
import { LAB_DEFAULTS, PAPER_MODELS, type Study } from '../../shared/lab.ts';
import { call, runJob } from '../ipc.ts';
import { toast } from '../ui/index.ts';
import { createTask } from './task.ts';

/** In a store, so that a comparison goes on while other views are open. */
export const useComparing = defineStore('comparing', () => {
  const task = createTask();
  /** When each stored comparison was made, the newest first, and the one that is shown. */
  const stored = shallowRef<string[] | null>(null);
  const shown = shallowRef<string | null>(null);
  const { splitBy, prune, features } = LAB_DEFAULTS;
  const form = reactive({
    source: 'labels' as 'labels' | 'cases',
    labels: null as FileHandle | null,
    splitBy,
    prune,
    features,
    seeds: String(LAB_DEFAULTS.seeds),
    epochs: String(LAB_DEFAULTS.epochs),
    architectures: [...PAPER_MODELS],
    studies: [] as Study[],
  });

  const dataSet = (): Omit<Input<'lab.export'>, 'folder' | 'format'> => ({
    labels: form.source === 'labels' ? form.labels : null,
    splitBy: form.splitBy,
    prune: form.prune,
  });

  async function load(): Promise<void> {
    stored.value = await call('lab.list');
    if (!stored.value.includes(shown.value ?? '')) shown.value = stored.value[0] ?? null;
  }

  async function chooseLabels(): Promise<void> {
    const filters = [{ name: 'Labels', extensions: ['json'] }];
    form.labels = (await call('files.open', { title: 'Choose a labels file', filters }))[0] ?? form.labels;
  }

  async function start(): Promise<void> {
    const request = {
      ...dataSet(),
      features: form.features,
      seeds: Number(form.seeds),
      epochs: Number(form.epochs),
      architectures: PAPER_MODELS.filter((name) => form.architectures.includes(name)),
      studies: form.studies,
    };
    const created = await task.run((context) => runJob('lab.evaluate', request, context));
    if (!created) return;
    shown.value = created;
    await load();
    toast('The comparison is ready');
  }

  async function exportTables(format: 'parquet' | 'csv'): Promise<void> {
    const folder = await call('files.save', { title: 'Name a new folder for the tables', defaultName: 'data-set' });
    const warnings =
      folder && (await task.run((context) => runJob('lab.export', { ...dataSet(), folder, format }, context)));
    if (warnings) toast(safeText([`Exported the tables to ${folder.name}.`, ...warnings.slice(0, 2)].join(' ')));
  }

  async function remove(): Promise<void> {
    await call('lab.delete', shown.value!);
    await load();
  }

  return { task, form, stored, shown, load, chooseLabels, start, exportTables, remove };
});
