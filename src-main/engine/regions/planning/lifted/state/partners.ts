import type { Table } from './table';

const known = new WeakMap<Table, { version: number; column: number; partners: Map<number, number> }>();

/**
 * Returns the first object that a two-place predicate relates an object in a column to. It adds no index to the table,
 * since the changes of an index wake agents, and a read must leave the run as it is.
 */
export function partnerOf(table: Table, column: number, object: number): number | undefined {
  const { indexes, layout, version } = table;
  const list = indexes[column]?.[object];
  if (list) return list.length > 0 ? list[0] : undefined;
  let found = known.get(table);
  if (found?.version !== version || found.column !== column) {
    const cells = table.cells().reverse();
    const partners = new Map(cells.map((cell) => [layout.objectAt(cell, column), layout.objectAt(cell, 1 - column)]));
    found = { version, column, partners };
    known.set(table, found);
  }
  return found.partners.get(object);
}
