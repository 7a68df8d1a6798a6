import { styleText } from 'node:util';

export const exitCodes = { done: 0, badInput: 1, usage: 2, failOn: 3, interrupted: 130 } as const;

const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line of text from a packet or a file, with whatever could move the cursor or reorder the line spelled out. */
export function terminalSafe(text: string): string {
  return text.replace(CONTROLS, escapeCharacter);
}

/** Styles text only for a terminal, and not under NO_COLOR. */
export function paint(
  style: Parameters<typeof styleText>[0],
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return styleText(style, text, { stream });
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON leaves C1 and bidirectional controls as they are; escaped, they parse to the same text. */
export const safeJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(/[\u007f-\u009f\p{Bidi_Control}\u2028\u2029]/gu, escapeCharacter);

export function printJson(value: unknown): void {
  print(safeJson(value, 2));
}

export function warn(message: string): void {
  console.error(`${paint('yellow', 'warning:', process.stderr)} ${terminalSafe(message)}`);
}

/** Text for `command.addHelpText('after', ...)`, from command lines and what each does. */
export function examples(purposes: Record<string, string>): string {
  const entries = Object.entries(purposes).map(([line, purpose]) => `  # ${purpose}\n  ${line}`);
  return `\nExamples:\n${entries.join('\n\n')}`;
}
