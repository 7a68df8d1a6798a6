import type { Expression, Term } from './filter/syntax.ts';

/** 1 for each row of a table that matches. */
export type Mask = Uint8Array;

export function maskWhere(rows: number, matches: (row: number) => boolean): Mask {
  const mask = new Uint8Array(rows);
  for (let row = 0; row < rows; row++) if (matches(row)) mask[row] = 1;
  return mask;
}

export function maskOfRows(rows: number, members: Iterable<number>): Mask {
  const mask = new Uint8Array(rows);
  for (const row of members) mask[row] = 1;
  return mask;
}

/** Evaluates a whole column at a time. `ofTerm` returns a mask that may be overwritten. */
export function evaluate(expression: Expression, rows: number, ofTerm: (term: Term) => Mask): Mask {
  if ('part' in expression) {
    const mask = evaluate(expression.part, rows, ofTerm);
    for (let row = 0; row < rows; row++) mask[row] ^= 1;
    return mask;
  }
  if (!('parts' in expression)) return ofTerm(expression);
  const [first, ...rest] = expression.parts;
  if (!first) return new Uint8Array(rows).fill(1);
  const mask = evaluate(first, rows, ofTerm);
  for (const part of rest) {
    const other = evaluate(part, rows, ofTerm);
    if (expression.kind === 'and') for (let row = 0; row < rows; row++) mask[row] &= other[row];
    else for (let row = 0; row < rows; row++) mask[row] |= other[row];
  }
  return mask;
}
