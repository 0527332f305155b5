export type Column = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** The typed arrays among an object's fields, in the order in which they were made. */
export function columnsOf(table: object): Column[] {
  return Object.values(table).filter((value): value is Column => ArrayBuffer.isView(value));
}

/** Copies the typed arrays from one object to another of the same class and size. */
export function copyColumns<Table extends object>(from: Table, to: Table): void {
  const sources = columnsOf(from);
  for (const [index, column] of columnsOf(to).entries()) column.set(sources[index]);
}
