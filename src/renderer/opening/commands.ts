import { FilePlus, FileSearch, FlaskConical, FolderOpen, FolderX, RefreshCw } from '@lucide/vue';
import { useCommands } from '../commands/registry.ts';
import { call, on } from '../ipc.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { useOpening } from './opening.ts';

export const CAPTURE_FILES = [
  {
    name: 'Captures and summaries',
    extensions: ['pcap', 'pcapng', 'cap', 'ntar', 'dmp', 'gz', 'zst', 'csv', 'gctsum'],
  },
  { name: 'All files', extensions: ['*'] },
];

/** The ways to open a capture other than dropping it. */
export function useOpeningCommands(): void {
  const navigation = useNavigation();
  const opening = useOpening();
  const workspace = useWorkspace();

  async function chooseFiles(title: string, caseId: string | null): Promise<void> {
    await opening.openFiles(await call('files.open', { title, filters: CAPTURE_FILES, multiple: true }), caseId);
  }

  async function chooseFolder(): Promise<void> {
    await opening.openFiles(await call('files.open', { title: 'Open a folder of captures', folder: true }));
  }

  function close(): void {
    workspace.closeCase();
    navigation.view = 'start';
  }

  useCommands(() => {
    const [group, disabled] = ['Capture', !workspace.record];
    // prettier-ignore
    return [
      { id: 'open', group, title: 'Open a capture…', icon: FileSearch, keys: 'mod+o', run: () => chooseFiles('Open a capture', null) },
      { id: 'open-folder', group, title: 'Open a folder of captures…', icon: FolderOpen, run: chooseFolder },
      { id: 'sample', group, title: 'Try a sample', icon: FlaskConical, run: opening.openSample },
      { id: 'add-capture', group, title: 'Add a capture to this case…', icon: FilePlus, keys: 'mod+shift+o', disabled, run: () => chooseFiles('Add a capture to this case', workspace.caseId) },
      { id: 'analyse-again', group, title: 'Analyse again', icon: RefreshCw, disabled: !workspace.analysis, run: opening.analyseAgain },
      { id: 'close-case', group, title: 'Close the case', icon: FolderX, disabled, run: close },
    ];
  });
  on('files.opened', opening.openFiles);
}
