export type Column = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** The typed arrays among an object's fields, by name. */
export function columnsOf(table: object): Record<string, Column> {
  return Object.fromEntries(Object.entries(table).filter(([, value]) => ArrayBuffer.isView(value)));
}

/** Fills the typed arrays of an object from those of another of the same class and size. */
export function setColumns(table: object, columns: Record<string, Column>): void {
  for (const [name, column] of Object.entries(columnsOf(table))) column.set(columns[name]);
}
