import { Download, ExternalLink } from '@lucide/vue';
import { computedAsync } from '@vueuse/core';
import { plural } from '../../shared/format.ts';
import type { Criteria, Subject } from '../../shared/queries.ts';
import { useCommands } from '../commands/registry.ts';
import { call, runJob } from '../ipc.ts';
import { toast } from '../ui/index.ts';
import { analysisRef } from './criteria.ts';

export async function savePackets(subject: Subject, criteria: Criteria): Promise<void> {
  const filters = [{ name: 'pcapng capture', extensions: ['pcapng'] }];
  const file = await call('files.save', { title: 'Save as a capture', defaultName: 'selection.pcapng', filters });
  if (!file) return;
  const frames = await runJob('packets.save', { ...analysisRef(), subject, criteria, file });
  toast(`${plural(frames, 'packet')} saved to ${file.name}`);
}

/** Offers the commands "save-packets" and "open-wireshark" for what a table shows. */
export function useExportCommands(subject: Subject, criteria: () => Criteria): void {
  const hasWireshark = computedAsync(() => call('wireshark.isInstalled'), false);
  useCommands(() => [
    {
      id: 'save-packets',
      title: `Save these ${subject} as a capture`,
      group: 'Table',
      icon: Download,
      keys: 'mod+s',
      run: () => savePackets(subject, criteria()),
    },
    {
      id: 'open-wireshark',
      title: hasWireshark.value ? 'Open in Wireshark' : 'Open in Wireshark (not installed)',
      group: 'Table',
      icon: ExternalLink,
      keys: 'shift+w',
      disabled: !hasWireshark.value,
      run: () => call('wireshark.open', { ...analysisRef(), subject, criteria: criteria() }),
    },
  ]);
}
