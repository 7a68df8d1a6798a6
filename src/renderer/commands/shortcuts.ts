import { useEventListener } from '@vueuse/core';
import { chordOf } from './keys.ts';
import { commands, runCommand } from './registry.ts';

const SEQUENCE_PATIENCE_MS = 1500;
const TEXT_FIELDS = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, select';
/** Chords that a text field needs for itself. */
const EDITING_CHORD = /^mod\+(shift\+)?([acvxyz]|arrow\w+|backspace|enter)$/;

/** As in browsers, and for keyboards on which brackets need AltGr. */
const ALIASES: Record<string, string> = { 'alt+arrowleft': 'mod+[', 'alt+arrowright': 'mod+]' };

function belongsToFocusedElement(target: Element, chord: string): boolean {
  if (target.closest('[role=dialog], [role=menu]')) return true;
  if (target.matches(TEXT_FIELDS)) return !chord.startsWith('mod+') || EDITING_CHORD.test(chord);
  return (chord === 'enter' || chord === 'space') && target.matches('button, a, input, summary');
}

/** Runs the command whose keys were pressed. */
export function useShortcuts(): void {
  let prefix = { chord: '', until: 0 };

  useEventListener(window, 'keydown', (event) => {
    if (event.defaultPrevented || ['Shift', 'Control', 'Alt', 'Meta'].includes(event.key)) return;
    const chord = chordOf(event);
    if (event.target instanceof Element && belongsToFocusedElement(event.target, chord)) return;

    const pressed = event.timeStamp < prefix.until ? `${prefix.chord} ${chord}` : (ALIASES[chord] ?? chord);
    const startsSequence = commands.value.some(({ keys }) => keys?.startsWith(`${pressed} `));
    prefix = { chord, until: startsSequence ? event.timeStamp + SEQUENCE_PATIENCE_MS : 0 };

    const command = commands.value.find(({ keys, disabled }) => keys === pressed && !disabled);
    if (!command) return;
    event.preventDefault();
    void runCommand(command.id);
  });
}
