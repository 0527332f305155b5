import { LimitError } from '../../../../base/job';
import type { ObjectSet } from './universe';

/** A table with more cells than this keeps only those that have a value. */
const MOST_DENSE_CELLS = 2 ** 20;
const CELLS_PER_OBJECT = 64;

/**
 * Returns how many cells a dense table may have. Every site has every traveller among its objects, though few are
 * there. Where they outnumber the other objects, a table of pairs must not grow with the square of their number.
 */
export function denseLimit(objects: number, travellers: number): number {
  return 2 * travellers > objects ? Math.min(MOST_DENSE_CELLS, CELLS_PER_OBJECT * objects) : MOST_DENSE_CELLS;
}

/**
 * How the facts of one predicate, or the numbers of one function, are numbered. The *cell* of some objects is the sum of
 * each object times its column's stride, less `offset`.
 */
export class TableLayout {
  readonly strides: number[] = [];
  readonly offset: number = 0;
  readonly cells: number = 1;
  readonly isDense: boolean;
  /** True if an action, a rule, a lifetime or the clock can change the table. Any other changes only from outside. */
  isFluent = false;
  /** The number of finest turns after which its facts fade, or 0 if they never do. */
  lifetime = 0;
  /** Set if the table stores a derived predicate: its place in the vocabulary's `strata`, and the tables it depends on. */
  stratum: { index: number; sources: TableLayout[] } | undefined = undefined;
  /** The column that has a single value for each object of the other column, as a mover has one place, or -1. */
  singleValued = -1;
  /** The cells that have a value at the start, and those values. A fact's is 1. */
  readonly initial: { cells: number[]; values: number[] } = { cells: [], values: [] };
  private readonly firsts: number[] = [];

  constructor(
    readonly index: number,
    readonly name: string,
    readonly isNumber: boolean,
    /** The objects that each argument can be. */
    readonly columns: readonly ObjectSet[],
    readonly mostDenseCells = MOST_DENSE_CELLS,
  ) {
    for (let column = columns.length - 1; column >= 0; column--) {
      const { members, has } = columns[column];
      // A single column has a cell for every object, so that it can be read with no test of the object's type.
      const [first, last] = columns.length === 1 ? [0, has.length - 1] : [members[0] ?? 0, members.at(-1) ?? 0];
      this.strides.unshift(this.cells);
      this.firsts.unshift(first);
      this.offset += first * this.cells;
      this.cells *= last - first + 1;
    }
    if (this.cells + this.offset > Number.MAX_SAFE_INTEGER)
      throw new LimitError('size', `"${name}" has too many possible arguments; give its parameters narrower types`);
    this.isDense = this.cells <= mostDenseCells;
  }

  /** Returns the cell of some objects, or -1 if an object does not fit its column. */
  cellOf(objects: readonly number[]): number {
    if (objects.length !== this.columns.length) return -1;
    let cell = -this.offset;
    for (let column = 0; column < objects.length; column++) {
      if (this.columns[column].has[objects[column]] !== 1) return -1;
      cell += objects[column] * this.strides[column];
    }
    return cell;
  }

  objectAt(cell: number, column: number): number {
    // The `%` operator is slow for numbers that are not small integers, so the remainder is found by division.
    const outer = column === 0 ? 0 : Math.floor(cell / this.strides[column - 1]) * this.strides[column - 1];
    const stride = this.strides[column];
    return ((stride === 1 ? cell - outer : (cell - outer) / stride) | 0) + this.firsts[column];
  }

  objectsAt(cell: number): number[] {
    return this.columns.map((_, column) => this.objectAt(cell, column));
  }
}
