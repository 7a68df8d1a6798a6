import { addRow, createTable, INITIAL_ROWS } from '../../traffic/table.ts';

/** A few numbers for each of many keys, which can all be cleared at no cost. */
export class Counters {
  private readonly width: number;
  /** By key: its row, valid only while that row names the key. */
  private readonly rowOfKey: Int32Array;
  private readonly rows;

  constructor(keys: number, width: number) {
    this.width = width;
    this.rowOfKey = new Int32Array(keys);
    this.rows = createTable({ key: new Int32Array(INITIAL_ROWS), values: new Float64Array(INITIAL_ROWS * width) });
  }

  clear(): void {
    this.rows.count = 0;
  }

  /** Gives the new sum. */
  add(key: number, column: number, amount: number): number {
    const at = this.rowOf(key) * this.width + column;
    return (this.rows.values[at] += amount);
  }

  /** Gives the old value. */
  swap(key: number, column: number, value: number): number {
    const at = this.rowOf(key) * this.width + column;
    const old = this.rows.values[at];
    this.rows.values[at] = value;
    return old;
  }

  private rowOf(key: number): number {
    const { rows, width } = this;
    let row = this.rowOfKey[key];
    if (row < rows.count && rows.key[row] === key) return row;
    row = this.rowOfKey[key] = addRow(rows);
    rows.key[row] = key;
    for (let column = 0; column < width; column++) rows.values[row * width + column] = 0;
    return row;
  }
}
