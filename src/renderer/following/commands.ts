import { Activity, FolderSync, Square } from '@lucide/vue';
import { useCommands } from '../commands/registry.ts';
import { call } from '../ipc.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useFollowing } from './following.ts';

export function useFollowingCommands(): void {
  const following = useFollowing();
  const navigation = useNavigation();

  async function choose(title: string, folder: boolean): Promise<void> {
    const [file] = await call('files.open', { title, folder });
    if (!file) return;
    navigation.go('follow');
    await following.start(file);
  }

  const group = 'Capture';
  // prettier-ignore
  useCommands(() => [
    { id: 'follow-file', group, title: 'Follow a growing capture…', icon: Activity, run: () => choose('Follow a growing capture', false) },
    { id: 'follow-folder', group, title: 'Follow a folder of rotated captures…', icon: FolderSync, run: () => choose('Follow a folder of rotated captures', true) },
    { id: 'stop-following', group, title: 'Stop following', icon: Square, disabled: !following.running, run: following.stop },
  ]);
}
