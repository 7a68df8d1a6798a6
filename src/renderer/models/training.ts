import { defineStore } from 'pinia';
import { reactive, shallowRef } from 'vue';
import { safeText } from '../../shared/format.ts';
import type { FileHandle } from '../../shared/ipc/files.ts';
import type { Input, Result } from '../../shared/ipc/index.ts';
import { LAB_DEFAULTS, type EpochLosses } from '../../shared/lab.ts';
import { call, runJob } from '../ipc.ts';
import { CAPTURE_FILES } from '../opening/commands.ts';
import { toast } from '../ui/index.ts';
import { useLibrary } from './library.ts';
import { createTask } from './task.ts';

const PRETRAIN_EPOCHS = 50;

/** In a store, so that training goes on while other views are open. */
export const useTraining = defineStore('training', () => {
  const library = useLibrary();
  const task = createTask();
  const form = reactive({
    captures: [] as FileHandle[],
    name: '',
    fromScratch: false,
    from: 'default',
    architecture: 'gct',
    pretrain: false,
    epochs: String(LAB_DEFAULTS.epochs),
    learningRate: '',
    seed: '1',
  });
  const history = shallowRef<EpochLosses[]>([]);
  const epochs = shallowRef(0);
  const result = shallowRef<(Result<'models.train'> & { name: string }) | null>(null);

  const canPretrain = (): boolean =>
    form.fromScratch &&
    library.architectures.some(({ value, canPretrain }) => canPretrain && value === form.architecture);

  async function addCaptures(): Promise<void> {
    const title = 'Choose captures that you know to be good';
    form.captures.push(...(await call('files.open', { title, filters: CAPTURE_FILES, multiple: true })));
  }

  async function start(): Promise<void> {
    const request: Input<'models.train'> = {
      name: form.name.trim(),
      captures: form.captures,
      from: form.fromScratch ? null : form.from,
      architecture: form.architecture as Input<'models.train'>['architecture'],
      pretrainEpochs: form.pretrain && canPretrain() ? PRETRAIN_EPOCHS : undefined,
      epochs: Number(form.epochs),
      learningRate: Number(form.learningRate) || undefined,
      seed: Number(form.seed),
    };
    [history.value, epochs.value, result.value] = [[], request.epochs, null];
    await task.run(async (context) => {
      const trained = await runJob('models.train', request, {
        ...context,
        onEvent: (losses) => context.signal?.aborted || (history.value = [...history.value, losses]),
      });
      // Before the task ends, or the page would say for a moment that no model was saved.
      result.value = { ...trained, name: request.name };
      toast(`Trained "${safeText(request.name)}"${trained.warnings.length ? ', with warnings' : ''}`);
    });
    await library.load();
  }

  function prepare(architecture: string): void {
    Object.assign(form, { architecture, fromScratch: true });
    library.tab = 'train';
  }

  return { task, form, history, epochs, result, canPretrain, addCaptures, start, prepare };
});
