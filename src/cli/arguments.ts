import { InvalidArgumentError } from 'commander';

export function numberFrom(least: number, most: number, isWhole: boolean): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() && value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}.`);
  };
}

/** Names with commas between them. */
export function listOf(choices: readonly string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(',').map((name) => name.trim());
    if (names.every((name) => choices.includes(name))) return names;
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  };
}
