import { computed, onScopeDispose, shallowReactive, type Component } from 'vue';
import type { MenuItem } from '../ui/menu.ts';
import { attempt } from '../ui/toasts.ts';

/** Something the user can do, from the palette, by its shortcut, or from a native menu that names its id. */
export interface Command {
  id: string;
  title: string;
  /** The heading under which the palette and the shortcut help list it. */
  group: string;
  run: () => unknown;
  icon?: Component;
  /** As described in keys.ts. */
  keys?: string;
  disabled?: boolean;
}

const sources = shallowReactive<(() => Command[])[]>([]);

/** The commands of the newest component come first, so a view's keys win over the shell's. */
export const commands = computed(() => sources.toReversed().flatMap((source) => source()));

/** Offers commands for as long as the calling component lives. */
export function useCommands(source: () => Command[]): void {
  sources.push(source);
  onScopeDispose(() => sources.splice(sources.indexOf(source), 1));
}

export async function runCommand(id: string): Promise<void> {
  const command = commands.value.find((each) => each.id === id && !each.disabled);
  if (command) await attempt(command.run);
}

/** The commands with these ids, for a menu. */
export function menuItems(...ids: string[]): MenuItem[] {
  const found = ids.flatMap((id) => commands.value.find((command) => command.id === id) ?? []);
  return found.map((command) => ({ ...command, label: command.title }));
}
