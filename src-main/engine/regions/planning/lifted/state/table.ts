import type { TableLayout } from '../model/layout';

/**
 * The list of every key without an entry. It is never written, and is made this way to get the memory layout of a list
 * of numbers.
 */
const EMPTY: number[] = [0].slice(1);
/** A new index is a slice of this. That is far quicker than filling an array, and leaves it without holes. */
const emptyLists: number[][] = [];

/** From this length on, moving a list's tail at one go is quicker than a loop. */
const LONG_LIST = 64;
/** Versions wrap round here, so that they stay small integers. */
const MOST_VERSIONS = 2 ** 30 - 1;

/** The position of `item` in a sorted list, or the one at which it would go. */
function positionOf(list: readonly number[], item: number): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < item) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The facts of one predicate or the numbers of one function. A fact is 1 or 0, and a number without a value is NaN.
 *
 * A predicate's facts can be listed by any column. With one column, list 0 has the objects. With two, each object's list
 * has its partners. With more, it has the cells. Lists are sorted, so that they follow from the state alone.
 */
export class Table {
  /** The dense storage. Each array is empty unless the layout is dense and holds that kind of value. */
  readonly facts: Uint8Array;
  readonly numbers: Float64Array;
  /** This number changes with every write. */
  version = 0;
  /** The index of each column. A column is indexed from the first time that it is asked for. */
  readonly indexes: (number[][] | undefined)[];
  private readonly isDense: boolean;
  private readonly isNumber: boolean;
  private isIndexed: boolean;
  private readonly sparseNumbers = new Map<number, number>();

  constructor(
    readonly layout: TableLayout,
    private readonly objectCount: number,
  ) {
    const { isDense, isNumber, cells, columns } = layout;
    this.facts = new Uint8Array(isDense && !isNumber ? cells : 0);
    this.numbers = new Float64Array(isDense && isNumber ? cells : 0).fill(Number.NaN);
    this.indexes = Array.from(columns, () => undefined);
    this.isDense = isDense;
    this.isNumber = isNumber;
    this.isIndexed = !isDense && !isNumber;
    if (this.isIndexed) this.indexes[0] = this.emptyIndex();
  }

  get(cell: number): number {
    if (this.isDense) return this.isNumber ? this.numbers[cell | 0] : this.facts[cell | 0];
    return this.getSparse(cell);
  }

  set(cell: number, value: number): void {
    if (!this.isNumber) {
      if (this.get(cell) === value) return;
      if (this.isDense) this.facts[cell | 0] = value;
      if (this.isIndexed) this.reindex(cell, value === 1);
    } else if (this.isDense) this.numbers[cell | 0] = value;
    else if (Number.isNaN(value)) this.sparseNumbers.delete(cell);
    else this.sparseNumbers.set(cell, value);
    this.version = (this.version + 1) & MOST_VERSIONS;
  }

  index(column: number): number[][] {
    let index = this.indexes[column];
    if (index === undefined) {
      index = this.emptyIndex();
      for (const cell of this.cells()) insert(index, this.keyOf(cell, column), this.itemOf(cell, column));
      this.indexes[column] = index;
      this.isIndexed = true;
    }
    return index;
  }

  /** Returns the key of the list that holds a cell in a column's index. */
  keyOf(cell: number, column: number): number {
    return this.indexes.length === 1 ? 0 : this.layout.objectAt(cell, column);
  }

  /** The cell of an entry of a column's index. */
  cellOf(column: number, key: number, item: number): number {
    const { strides, offset } = this.layout;
    return strides.length === 2 ? key * strides[column] + item * strides[1 - column] - offset : item;
  }

  /** Lists the cells that are true or have a value, in ascending order. */
  cells(): number[] {
    const { layout, facts, numbers } = this;
    const cells: number[] = [];
    if (layout.isDense) {
      for (let cell = facts.indexOf(1); cell >= 0; cell = facts.indexOf(1, cell + 1)) cells.push(cell);
      for (let cell = 0; cell < numbers.length; cell++) if (!Number.isNaN(numbers[cell])) cells.push(cell);
      return cells;
    }
    if (layout.isNumber) return [...this.sparseNumbers.keys()].sort((first, second) => first - second);
    const index = this.index(0);
    for (const key of this.indexes.length === 1 ? [0] : layout.columns[0].members)
      for (let at = 0; at < index[key].length; at++) cells.push(this.cellOf(0, key, index[key][at]));
    return cells;
  }

  /** Replaces the table's contents. Without `values`, the cells are facts. */
  load(cells: ArrayLike<number>, values?: ArrayLike<number>): void {
    this.facts.fill(0);
    this.numbers.fill(Number.NaN);
    this.sparseNumbers.clear();
    for (const index of this.indexes) index?.fill(EMPTY);
    for (let at = 0; at < cells.length; at++) this.set(cells[at], values ? values[at] : 1);
    this.version = (this.version + 1) & MOST_VERSIONS;
  }

  private getSparse(cell: number): number {
    if (this.isNumber) return this.sparseNumbers.get(cell) ?? Number.NaN;
    const list = this.index(0)[this.keyOf(cell, 0)];
    const item = this.itemOf(cell, 0);
    const position = positionOf(list, item);
    return position < list.length && list[position] === item ? 1 : 0;
  }

  private reindex(cell: number, isAdded: boolean): void {
    const { indexes } = this;
    for (let column = 0; column < indexes.length; column++) {
      const index = indexes[column];
      if (index === undefined) continue;
      const key = this.keyOf(cell, column);
      const item = this.itemOf(cell, column);
      if (isAdded) insert(index, key, item);
      else remove(index[key], item);
    }
  }

  private itemOf(cell: number, column: number): number {
    if (this.indexes.length === 2) return this.layout.objectAt(cell, 1 - column);
    return this.isDense ? cell | 0 : cell;
  }

  private emptyIndex(): number[][] {
    const length = this.indexes.length === 1 ? 1 : this.objectCount + 1;
    while (emptyLists.length < length) emptyLists.push(EMPTY);
    return emptyLists.slice(0, length);
  }
}

function insert(index: number[][], key: number, item: number): void {
  const list = index[key];
  if (list === EMPTY) {
    index[key] = [item];
    return;
  }
  if (list.length > LONG_LIST && item < list[list.length - 1]) {
    list.splice(positionOf(list, item), 0, item);
    return;
  }
  let position = list.push(item) - 1;
  for (; position > 0 && list[position - 1] > item; position--) list[position] = list[position - 1];
  list[position] = item;
}

function remove(list: number[], item: number): void {
  if (item === list[list.length - 1]) {
    list.pop();
    return;
  }
  if (list.length > LONG_LIST) {
    list.splice(positionOf(list, item), 1);
    return;
  }
  for (let position = positionOf(list, item) + 1; position < list.length; position++)
    list[position - 1] = list[position];
  list.pop();
}
