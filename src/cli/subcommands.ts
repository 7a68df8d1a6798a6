import type { Command, CommandOptions } from 'commander';
import { examples, paint, print, printJson, terminalSafe } from './terminal.ts';

export interface OutputOptions {
  json?: boolean;
}

type Action = (...args: never[]) => Promise<void>;

/** Gives actions by their names in a module that is loaded only when one of them runs. */
export function lazily<Module extends Record<string, Action>>(
  load: () => Promise<Module>,
): (name: keyof Module) => (...args: unknown[]) => Promise<void> {
  return (name) =>
    async (...args) =>
      (await load())[name](...(args as never[]));
}

/** Every subcommand has examples and --json. */
export function subcommand(
  parent: Command,
  name: string,
  description: string,
  purposes: Record<string, string>,
  options?: CommandOptions,
): Command {
  return parent
    .command(name, options)
    .description(description)
    .option('--json', 'print JSON')
    .addHelpText('after', examples(purposes));
}

/** Prints the value as JSON if that was asked for, and otherwise the lines, as plain text. */
export function answer({ json }: OutputOptions, value: unknown, ...lines: string[]): void {
  if (json) printJson(value);
  else for (const line of lines) print(terminalSafe(line));
}

export function printHeading(text: string): void {
  print(`\n${paint('bold', terminalSafe(text))}`);
}

/** Aligns cells, which are shown as plain text. With `header`, the first row is dimmed. */
export function printColumns(rows: string[][], { header = false } = {}): void {
  const cells = rows.map((row) => row.map(terminalSafe));
  const widths = cells[0]?.map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  for (const [index, row] of cells.entries()) {
    const line = row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd();
    print(header && index === 0 ? paint('dim', line) : line);
  }
}
