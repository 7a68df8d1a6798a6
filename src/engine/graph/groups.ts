/** Rows sorted by a key, each group in row order. */
export interface Groups {
  /** Group `key` is `rows[starts[key], starts[key + 1])`. */
  starts: Int32Array;
  rows: Int32Array;
}

export type Keys = Int32Array | Uint16Array;

/** Groups the first `rowCount` rows by `keys[row]`, leaving out those whose key is negative. */
export function groupRows(keys: Keys, rowCount: number, keyCount: number): Groups {
  const starts = new Int32Array(keyCount + 2);
  for (let row = 0; row < rowCount; row++) if (keys[row] >= 0) starts[keys[row] + 2]++;
  for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
  const rows = new Int32Array(starts[keyCount + 1]);
  for (let row = 0; row < rowCount; row++) if (keys[row] >= 0) rows[starts[keys[row] + 1]++] = row;
  return { starts, rows };
}

export const rowsOf = ({ starts, rows }: Groups, key: number): Int32Array =>
  rows.subarray(starts[key], starts[key + 1]);

/** A copy, which for a few rows costs less than a view. */
export function listOf({ starts, rows }: Groups, key: number, limit = Infinity): number[] {
  const list: number[] = [];
  for (let at = starts[key]; at < starts[key + 1] && list.length < limit; at++) list.push(rows[at]);
  return list;
}

/** Those of the first `count` rows that pass the test. */
export function rowsWhere(count: number, test: (row: number) => unknown): number[] {
  const rows: number[] = [];
  for (let row = 0; row < count; row++) if (test(row)) rows.push(row);
  return rows;
}

export const sizeOf = ({ starts }: Groups, key: number): number => starts[key + 1] - starts[key];
