/** Rows sorted by a key, each group in row order. */
export interface Groups {
  /** Group `key` is `rows[starts[key], starts[key + 1])`. */
  starts: Int32Array;
  rows: Int32Array;
}

/** Groups the first `rowCount` rows by `keys[row]`, leaving out those whose key is negative. */
export function groupRows(keys: Int32Array, rowCount: number, keyCount: number): Groups {
  const starts = new Int32Array(keyCount + 2);
  for (let row = 0; row < rowCount; row++) if (keys[row] >= 0) starts[keys[row] + 2]++;
  for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
  const rows = new Int32Array(starts[keyCount + 1]);
  for (let row = 0; row < rowCount; row++) if (keys[row] >= 0) rows[starts[keys[row] + 1]++] = row;
  return { starts, rows };
}

export const rowsOf = ({ starts, rows }: Groups, key: number): Int32Array =>
  rows.subarray(starts[key], starts[key + 1]);

export const sizeOf = ({ starts }: Groups, key: number): number => starts[key + 1] - starts[key];
