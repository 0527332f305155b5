import type { SuccessorGenerator } from '../../../task/successors';
import { type State, sameState } from '../../../task/task';
import { applied } from '../../../task/transition';
import { allowedSuccessors } from '../generate';
import type { StateGraph } from '../state-graph';

/** Without an action, the state was set rather than reached. */
export interface GraphStep {
  from: number;
  to: number;
  action?: number;
}

interface Outlier {
  state: State;
  parent: number;
  depth: number;
}

/** A graph, and the states beyond it that were expanded by hand or met on the history, numbered on from its own. */
export class ExploredGraph {
  private readonly outliers: Outlier[] = [];
  private readonly outlierIds = new Map<string, number>();
  private readonly lateSteps = new Map<number, GraphStep[]>();
  private successors: SuccessorGenerator | undefined;

  constructor(
    readonly graph: StateGraph,
    readonly allowed: Uint8Array,
  ) {}

  get size(): number {
    return this.graph.states + this.outliers.length;
  }

  state(id: number): State {
    return this.outlier(id)?.state ?? this.graph.state(id);
  }

  depth(id: number): number {
    return this.outlier(id)?.depth ?? this.graph.depth(id);
  }

  /** Returns a state's parent, or -1 if it has none. */
  parent(id: number): number {
    return this.outlier(id)?.parent ?? this.graph.parent(id);
  }

  isExpanded(id: number): boolean {
    return id < this.graph.expanded || this.lateSteps.has(id);
  }

  /** Lists the known steps from a state. */
  stepsFrom(from: number): GraphStep[] {
    const { graph } = this;
    const late = this.lateSteps.get(from);
    if (late || from >= graph.states) return late ?? [];
    const start = graph.edgeStart(from);
    return graph.targets(from).map((to, index) => ({ from, to, action: graph.action(start + index) }));
  }

  expand(from: number): GraphStep[] {
    if (this.isExpanded(from)) return this.stepsFrom(from);
    const { task } = this.graph;
    this.successors ??= allowedSuccessors(task, this.allowed);
    const state = this.state(from);
    const buffer = new Int32Array(task.actions.length);
    const actions = [...buffer.subarray(0, this.successors.applicable(state, buffer))];
    const steps = actions.map((action) => this.step(from, applied(task, state, action), action));
    this.lateSteps.set(from, steps);
    return steps;
  }

  /** The step from a state to `next`, which is entered if it is new. */
  step(from: number, next: State, action?: number): GraphStep {
    const known = this.stepsFrom(from).find((step) => step.action === action && sameState(this.state(step.to), next));
    if (known) return known;
    const path = this.graph.isTree ? `${from} ${action}` : undefined;
    return { from, action, to: this.enter({ state: next, parent: from, depth: this.depth(from) + 1 }, path) };
  }

  /** The number of a state that no step is known to lead to. A new one is put at `depth`. */
  place(state: State, depth: number): number {
    return this.enter({ state, parent: -1, depth }, this.graph.isTree ? `at ${depth}` : undefined);
  }

  /** In a tree a state recurs, and `path` tells its nodes apart. */
  private enter(outlier: Outlier, path: string | undefined): number {
    const key = `${path}:${outlier.state.join()}`;
    const known = this.outlierIds.get(key) ?? (path === undefined ? this.graph.find(outlier.state) : -1);
    if (known >= 0) return known;
    this.outlierIds.set(key, this.size);
    this.outliers.push(outlier);
    return this.size - 1;
  }

  private outlier(id: number): Outlier | undefined {
    return id < this.graph.states ? undefined : this.outliers[id - this.graph.states];
  }
}
