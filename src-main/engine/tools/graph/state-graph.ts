import { firstPast } from '../../base/binary-search';
import { ChunkedArray } from '../../search/space/chunked-array';
import { StateRegistry } from '../../task/state-registry';
import type { State, Task } from '../../task/task';
import { EdgeTable } from './edge-table';

export type GraphLimit = 'depth' | 'states' | 'memory' | 'stopped';

/**
 * States numbered in breadth-first order from the start, which is 0. The edges that leave state `s` are
 * numbered from `edgeStart(s)` up to `edgeEnd(s)`: one for each applicable action, self-loops included.
 */
export class StateGraph {
  states = 0;
  /** The states below this number have all their edges. The next one may have some. */
  expanded = 0;
  /** What ended the generation, unless it ran out of states. */
  limit: GraphLimit | undefined;
  /** The first state of each depth. */
  readonly layers: number[] = [];
  private readonly registry: StateRegistry;
  private readonly table: EdgeTable;
  private readonly parents = new ChunkedArray(Int32Array);
  private readonly edgeEnds = new ChunkedArray(Int32Array);
  /** In a tree, where a state recurs: the registry's id for each node. */
  private readonly contents = new ChunkedArray(Int32Array);

  constructor(
    readonly task: Task,
    start: State,
    readonly isTree = false,
  ) {
    this.registry = new StateRegistry(task.words);
    this.table = new EdgeTable(task.actions.length);
    this.layers.push(0);
    this.addState(this.registry.insert(start), -1);
  }

  get edges(): number {
    return this.table.size;
  }

  /** Every reachable state was found and expanded. */
  get complete(): boolean {
    return this.expanded === this.states;
  }

  get bytes(): number {
    return this.registry.bytes + this.table.bytes + this.parents.bytes + this.edgeEnds.bytes + this.contents.bytes;
  }

  /** The packed state, copied into `out`. */
  state(id: number, out?: State): State {
    return this.registry.read(this.isTree ? this.contents.get(id) : id, out);
  }

  /** The number of a packed state, or -1. In a tree, where it first occurs. */
  find(state: State): number {
    const content = this.registry.find(state);
    if (!this.isTree || content < 0) return content;
    let id = content;
    while (this.contents.get(id) !== content) id++;
    return id;
  }

  /** The number of actions on a shortest path from the start. */
  depth(id: number): number {
    return firstPast(this.layers, (first) => first > id) - 1;
  }

  /** The first state of a depth, or `states` where the graph is not that deep. */
  layerStart(depth: number): number {
    return depth < this.layers.length ? this.layers[depth] : this.states;
  }

  /** The state from which this one was first reached; -1 for the start. */
  parent(id: number): number {
    return this.parents.get(id);
  }

  edgeStart(id: number): number {
    return id === 0 ? 0 : this.edgeEnd(id - 1);
  }

  edgeEnd(id: number): number {
    return id < this.expanded ? this.edgeEnds.get(id) : this.table.size;
  }

  target(edge: number): number {
    return this.table.target(edge);
  }

  /** An index into the task's actions. */
  action(edge: number): number {
    return this.table.action(edge);
  }

  /** Where a state's edges lead, in their order. */
  targets(id: number): number[] {
    const start = this.edgeStart(id);
    return Array.from({ length: this.edgeEnd(id) - start }, (_, index) => this.target(start + index));
  }

  /** The first edge from one state to another, or -1. */
  edgeBetween(from: number, to: number): number {
    for (let edge = this.edgeStart(from), end = this.edgeEnd(from); edge < end; edge++) {
      if (this.target(edge) === to) return edge;
    }
    return -1;
  }

  /** Adds an edge from the first state that is not yet expanded. */
  addEdge(action: number, successor: State): void {
    const content = this.registry.insert(successor);
    const target = this.isTree ? this.states : content;
    if (target === this.states) this.addState(content, this.expanded);
    this.table.push(target, action);
  }

  /** Says that the first state that is not yet expanded has all its edges. */
  closeState(): void {
    this.edgeEnds.set(this.expanded++, this.table.size);
  }

  private addState(content: number, parent: number): void {
    if (parent >= this.layers[this.layers.length - 1]) this.layers.push(this.states);
    if (this.isTree) this.contents.set(this.states, content);
    this.parents.set(this.states++, parent);
  }
}
