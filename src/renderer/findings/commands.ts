import {
  ArrowDown,
  ArrowLeftRight,
  ArrowUp,
  BadgeCheck,
  Ban,
  CircleCheck,
  Clock,
  Copy,
  Eraser,
  EyeOff,
  NotebookPen,
  Binary,
  ScanSearch,
  Search,
  Ticket,
  Waypoints,
} from '@lucide/vue';
import type { VerdictKind } from '../../shared/case-terms.ts';
import { useCommands, type Command } from '../commands/registry.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { copyText } from '../ui/index.ts';
import { culpritsOf } from './parties.ts';
import type { Triage } from './triage.ts';

interface Controls {
  focusSearch: () => void;
  focusNote: () => void;
  openSafelist: () => void;
}

export const VERDICT_ICONS = { confirmed: CircleCheck, 'false-positive': Ban, expected: BadgeCheck };
export const VERDICT_KEYS = { confirmed: 'c', 'false-positive': 'f', expected: 'e' };

export function useFindingCommands({ current, move, judge }: Triage, controls: Controls): void {
  const filters = useFilters();
  const navigation = useNavigation();
  const selection = useSelection();
  const workspace = useWorkspace();

  /** Moves on at once, so that a run of keys judges a run of findings. */
  function verdictCommand(verdict: VerdictKind, title: string): Omit<Command, 'group'> {
    async function run(): Promise<void> {
      const judging = judge(verdict);
      move(1);
      await judging;
    }
    return { id: verdict, title, icon: VERDICT_ICONS[verdict], keys: VERDICT_KEYS[verdict], run };
  }

  function show(view: string): void {
    // A leftover filter would hide part of the finding's traffic.
    filters.time = filters.protocol = null;
    navigation.go(view, { kind: 'finding', id: current.value!.id });
  }

  useCommands(() => {
    const finding = current.value;
    const search = {
      id: 'search-findings',
      title: 'Search the findings',
      icon: Search,
      keys: '/',
      run: controls.focusSearch,
    };
    // prettier-ignore
    const onFinding = finding ? [
      verdictCommand('confirmed', 'Confirm'),
      verdictCommand('false-positive', 'Mark as a false positive'),
      verdictCommand('expected', 'Mark as expected'),
      { id: 'clear-verdict', title: 'Clear the verdict', icon: Eraser, keys: 'u', run: () => judge(null) },
      { id: 'finding-ticket', title: 'Make a ticket', icon: Ticket, keys: 't', run: () => show('report') },
      { id: 'finding-note', title: 'Write a note', icon: NotebookPen, keys: 'n', run: controls.focusNote },
      { id: 'finding-safelist', title: 'Add to the safelist…', icon: EyeOff, keys: 's', run: controls.openSafelist },
      { id: 'copy-filter', title: 'Copy the Wireshark filter', icon: Copy, keys: 'y', run: () => copyText(finding.filter, 'Filter') },
      { id: 'finding-source', title: 'Inspect its source', icon: ScanSearch, keys: 'i', run: () => selection.selectHost(culpritsOf(finding, workspace.hostsById)[0] ?? null) },
      { id: 'finding-graph', title: 'Show its graph', icon: Waypoints, keys: '1', run: () => show('graph') },
      { id: 'finding-flows', title: 'Show its flows', icon: ArrowLeftRight, keys: '2', run: () => show('flows') },
      { id: 'finding-packets', title: 'Show its packets', icon: Binary, keys: '3', run: () => show('packets') },
      { id: 'finding-time', title: 'Filter by its time', icon: Clock, keys: 'shift+t', run: () => (filters.time = { start: finding.start, end: finding.end }) },
      { id: 'next-finding', title: 'Next finding', icon: ArrowDown, keys: 'j', run: () => move(1) },
      { id: 'previous-finding', title: 'Previous finding', icon: ArrowUp, keys: 'k', run: () => move(-1) },
    ] : [];
    return [...onFinding, search].map((command) => ({ ...command, group: 'Finding' }));
  });
}
