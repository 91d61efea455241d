type ColumnType =
  Float64ArrayConstructor | Float32ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor;
export type Column = Float64Array | Float32Array | Int32Array | Uint8Array;

/** A table kept as one typed array for each field. */
export type Columns<Types extends Record<string, ColumnType>> = {
  [Name in keyof Types]: InstanceType<Types[Name]>;
};

export function createColumns<Types extends Record<string, ColumnType>>(types: Types): Columns<Types> {
  return Object.fromEntries(
    Object.entries(types).map(([name, Type]) => [name, new Type(0)]),
  ) as Columns<Types>;
}

/** Makes room for `rows` rows, keeping what is there. */
export function reserveRows(table: object, rows: number): void {
  for (const name in table) {
    const column = table[name as never] as Column;
    if (!ArrayBuffer.isView(column)) continue;
    if (column.length >= rows) return;
    const grown = new (column.constructor as ColumnType)(Math.max(rows, column.length * 2));
    grown.set(column);
    Object.assign(table, { [name]: grown });
  }
}

/** A view of the table without its spare room, which is no part of the state. */
export function usedRows<Table extends object>(table: Table, rows: number): Table {
  const used = { ...table };
  for (const name in used) {
    const column = used[name] as Column;
    if (ArrayBuffer.isView(column) && column.length > rows) used[name] = column.subarray(0, rows) as never;
  }
  return used;
}
