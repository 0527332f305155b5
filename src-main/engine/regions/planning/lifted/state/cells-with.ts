import type { Table } from './table';

/**
 * Lists the cells of a table that name an object and are true or have a value, in ascending order. It builds no index,
 * since that would change who is woken by a write.
 */
export function cellsWith(table: Table, object: number): number[] {
  const { layout } = table;
  const columns = [...layout.columns.keys()].filter((column) => layout.columns[column].has[object] === 1);
  if (columns.length === 0) return [];
  if (!layout.isDense)
    return table.cells().filter((cell) => columns.some((column) => layout.objectAt(cell, column) === object));
  const found = new Set<number>();
  for (const column of columns) {
    const [stride, span] = [layout.strides[column], layout.strides[column - 1] ?? layout.cells];
    for (let first = (object - layout.objectAt(0, column)) * stride; first < layout.cells; first += span)
      for (let cell = first; cell < first + stride; cell++)
        if (layout.isNumber ? !Number.isNaN(table.get(cell)) : table.get(cell) === 1) found.add(cell);
  }
  return [...found].sort((first, second) => first - second);
}
