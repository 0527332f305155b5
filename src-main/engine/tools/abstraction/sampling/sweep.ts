import { ChunkedArray } from '../../../search/space/chunked-array';
import { StateRegistry } from '../../../task/state-registry';
import { SuccessorGenerator } from '../../../task/successors';
import type { GroundAction, State, Task } from '../../../task/task';
import { applyInPlace } from '../../../task/transition';

const MAX_BYTES = 400 * 2 ** 20;

const NO_ACTION = -1;
const NO_PARENT = -1;

export interface SweepOptions {
  /** Turns a state into the one that stands for it. */
  merge?: { forget(state: State): void };
  /** Returns the successors that arise without any agent's action. */
  befalls?(state: State): State[];
}

/** Visits a task's reachable states breadth-first, one at a time, and keeps no edges but each state's first. */
export class StateSweep {
  /** The states handed out so far. */
  visited = 0;
  /** Whether a state was left out for want of room. */
  isCut = false;
  private readonly registry: StateRegistry;
  private readonly successors: SuccessorGenerator;
  private readonly parents = new ChunkedArray(Int32Array);
  private readonly actions = new ChunkedArray(Int32Array);
  private readonly applicable: Int32Array;
  private readonly state: State;
  private readonly successor: State;
  private readonly room: number;

  constructor(
    private readonly task: Task,
    maxStates: number,
    private readonly options: SweepOptions = {},
  ) {
    this.room = Math.min(maxStates, MAX_BYTES / (4 * task.words + 20));
    this.registry = new StateRegistry(task.words);
    this.successors = new SuccessorGenerator(task);
    this.applicable = new Int32Array(task.actions.length);
    this.state = task.initial.slice();
    this.successor = task.initial.slice();
    options.merge?.forget(this.state);
    this.registry.insert(this.state);
    this.parents.set(0, NO_PARENT);
  }

  get found(): number {
    return this.registry.size;
  }

  /** The next state, which is valid until the next call. */
  next(): State | undefined {
    if (this.visited === this.found) return undefined;
    this.registry.read(this.visited, this.state);
    if (!this.isCut) this.expand();
    this.visited++;
    return this.state;
  }

  /** Adds another state to start from, which it may change. Returns whether that state is new. */
  addStart(state: State): boolean {
    const { found } = this;
    this.add(state, NO_ACTION, NO_PARENT);
    return this.found > found;
  }

  /** The start that a state was reached from. States are numbered from 0, in the order in which they are handed out. */
  startOf(state: number): number {
    let id = state;
    while (this.parents.get(id) !== NO_PARENT) id = this.parents.get(id);
    return id;
  }

  /** The actions on a shortest way from its start to a state. The default is the state last handed out. */
  path(state = this.visited - 1): GroundAction[] {
    const path: GroundAction[] = [];
    for (let id = state; this.parents.get(id) !== NO_PARENT; id = this.parents.get(id)) {
      if (this.actions.get(id) !== NO_ACTION) path.push(this.task.actions[this.actions.get(id)]);
    }
    return path.reverse();
  }

  private expand(): void {
    const { task, state, successor, applicable } = this;
    const count = this.successors.applicable(state, applicable);
    for (let i = 0; i < count; i++) {
      for (let word = 0; word < state.length; word++) successor[word] = state[word];
      applyInPlace(task, successor, applicable[i]);
      this.add(successor, applicable[i]);
    }
    if (this.options.befalls) for (const other of this.options.befalls(state)) this.add(other, NO_ACTION);
  }

  private add(successor: State, action: number, parent = this.visited): void {
    const { registry } = this;
    const { size } = registry;
    this.options.merge?.forget(successor);
    if (size >= this.room) this.isCut ||= registry.find(successor) < 0;
    else if (registry.insert(successor) === size) {
      this.parents.set(size, parent);
      this.actions.set(size, action);
    }
  }
}
