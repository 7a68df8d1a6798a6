import { computed, type ComputedRef, type Ref } from 'vue';
import { capitalise, hostName, safeText } from '../../shared/format.ts';
import { findingText, hostText, matchesAll } from '../findings/search.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { ATTACK_TYPE_ICONS, hostIcon } from '../ui/index.ts';
import { commands, type Command } from './registry.ts';

export interface Entry extends Command {
  detail?: string;
}

const MOST_OF_A_KIND = 8;

export function usePaletteEntries(query: Ref<string>): ComputedRef<Entry[]> {
  const navigation = useNavigation();
  const selection = useSelection();
  const workspace = useWorkspace();

  function hosts(): Entry[] {
    const wanted = query.value.trim();
    return [...workspace.hostsById.values()]
      .filter((host) => matchesAll(hostText(host), wanted))
      .sort((a, b) => Number(b.label === wanted) - Number(a.label === wanted))
      .slice(0, MOST_OF_A_KIND)
      .map((host) => ({
        id: `host ${host.id}`,
        group: 'Hosts',
        title: hostName(host),
        detail: safeText(
          [host.names.length && host.label, host.roles[0]?.role, host.vendor].filter(Boolean).join(' · '),
        ),
        icon: hostIcon({ kind: host.kind, role: host.roles[0]?.role }),
        run: () => selection.selectHost(host.id),
      }));
  }

  function findings(): Entry[] {
    return workspace.findings
      .filter((finding) => matchesAll(findingText(finding, workspace.hostsById), query.value))
      .slice(0, MOST_OF_A_KIND)
      .map(({ id, title, severity, type }) => ({
        id: `finding ${id}`,
        group: 'Findings',
        title: safeText(title),
        detail: capitalise(severity),
        icon: ATTACK_TYPE_ICONS[type],
        run: () => navigation.showFinding(id),
      }));
  }

  return computed(() => {
    const wanted = query.value.trim().toLowerCase();
    const usable = commands.value.filter(({ disabled, id }) => !disabled && id !== 'palette');
    if (!wanted) return usable;
    const startsWell = ({ title }: Command): number => Number(title.toLowerCase().startsWith(wanted));
    const matching = usable.filter(({ title, group }) => matchesAll(`${group} ${title}`, wanted));
    return [...matching.sort((a, b) => startsWell(b) - startsWell(a)), ...hosts(), ...findings()];
  });
}
