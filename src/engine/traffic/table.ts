export type Column = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Columns that grow together. A column may hold several values a row, side by side. */
export type Table<Columns> = Columns & { count: number; capacity: number };

export const INITIAL_ROWS = 256;

/** `columns` are made for `INITIAL_ROWS` rows. */
export function createTable<Columns extends Record<string, Column>>(columns: Columns): Table<Columns> {
  return { count: 0, capacity: INITIAL_ROWS, ...columns };
}

/** Appends a row of zeros. Columns are replaced as they grow, so do not hold one across this call. */
export function addRow(table: Table<object>): number {
  if (table.count === table.capacity) grow(table);
  return table.count++;
}

export function enlarged<Values extends Column>(column: Values, factor: number): Values {
  const larger = new (column.constructor as new (length: number) => Values)(column.length * factor);
  larger.set(column);
  return larger;
}

function grow(table: Table<object>): void {
  // Pages that are never written take no memory, so a large step costs little and saves copying.
  const factor = table.capacity < 1 << 20 ? 4 : 2;
  for (const [name, column] of Object.entries(table)) {
    if (typeof column !== 'number') Object.assign(table, { [name]: enlarged(column as Column, factor) });
  }
  table.capacity *= factor;
}
