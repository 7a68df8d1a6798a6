// Shortcuts are written "mod+k", "shift+e" or, for one key after another, "g o". "mod" is Command on macOS and Ctrl elsewhere.

const onMac = (): boolean => navigator.platform.startsWith('Mac');

const KEY_LABELS: Record<string, string> = {
  arrowleft: '←',
  arrowright: '→',
  arrowup: '↑',
  arrowdown: '↓',
  escape: 'Esc',
};
const MAC_LABELS: Record<string, string> = { mod: '⌘', alt: '⌥', shift: '⇧' };

function keyLabel(key: string): string {
  if (onMac() && key in MAC_LABELS) return MAC_LABELS[key];
  return key === 'mod' ? 'Ctrl' : (KEY_LABELS[key] ?? key[0].toUpperCase() + key.slice(1));
}

/** The key caps of each chord. */
export const keyLabels = (keys: string): string[][] => keys.split(' ').map((chord) => chord.split('+').map(keyLabel));

type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

export function chordOf(event: KeyPress): string {
  const key = event.key === ' ' ? 'space' : event.key.toLowerCase();
  // Which signs need Shift depends on the keyboard, so for them it is no part of the chord.
  const shift = event.shiftKey && /^[a-z]/.test(key);
  const mod = onMac() ? event.metaKey : event.ctrlKey;
  return [mod && 'mod', event.altKey && 'alt', shift && 'shift', key].filter(Boolean).join('+');
}
