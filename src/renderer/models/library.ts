import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { safeText } from '../../shared/format.ts';
import type { Library } from '../../shared/lab.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { toast } from '../ui/index.ts';

const MODEL_FILES = [{ name: 'GCT Workbench model', extensions: ['gctmodel'] }];

export const useLibrary = defineStore('library', () => {
  const preferences = usePreferences();
  const library = shallowRef<Library | null>(null);
  const tab = ref<'library' | 'train' | 'compare' | 'capture'>('library');
  const architectures = computed(() => library.value?.architectures ?? []);
  const models = computed(() => library.value?.models);
  const usable = computed(() => models.value?.filter(({ problem, name }) => !problem && !/[/\\]/.test(name)) ?? []);

  async function load(): Promise<void> {
    [library.value] = await Promise.all([call('models.list'), preferences.load()]);
  }

  async function activate(name: string): Promise<void> {
    await call('models.use', name);
    await load();
    toast(`"${safeText(name)}" scores every analysis from now on`);
  }

  async function importModel(): Promise<void> {
    const [file] = await call('files.open', { title: 'Import a model', filters: MODEL_FILES });
    if (!file) return;
    const name = await call('models.import', file);
    await load();
    tab.value = 'library';
    toast(`Imported "${safeText(name)}"`);
  }

  async function exportModel(name: string): Promise<void> {
    const defaultName = `${name}.gctmodel`;
    const file = await call('files.save', { title: 'Export the model', defaultName, filters: MODEL_FILES });
    if (!file) return;
    await call('models.export', { name, file });
    toast(`Exported to ${safeText(file.name)}`);
  }

  async function remove(name: string): Promise<void> {
    await call('models.delete', name);
    await load();
    toast(`Deleted "${safeText(name)}"`);
  }

  return { tab, models, usable, architectures, load, activate, importModel, exportModel, remove };
});
