type ColumnType = Float64ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor;
type Column = Float64Array | Int32Array | Uint8Array;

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
  for (const [name, column] of columnsOf(table)) {
    if (column.length >= rows) return;
    const grown = new (column.constructor as ColumnType)(Math.max(rows, column.length * 2));
    grown.set(column);
    Object.assign(table, { [name]: grown });
  }
}

/** A copy that shares no column with the table. */
export function copyColumns<Table extends object>(table: Table): Table {
  return {
    ...table,
    ...Object.fromEntries(columnsOf(table).map(([name, column]) => [name, column.slice()])),
  };
}

function columnsOf(table: object): [string, Column][] {
  return Object.entries(table).filter(([, value]) => ArrayBuffer.isView(value));
}
