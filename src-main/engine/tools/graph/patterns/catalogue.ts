import type { Task } from '../../../task/task';

export const PATTERN_SHAPES = ['diamond', 'region', 'chain', 'clique'] as const;
export type PatternShape = (typeof PATTERN_SHAPES)[number];

export interface Pattern {
  /** The entry first and the exit last. A clique has neither. */
  states: number[];
  /** Ways from the first state to the last (in a clique, to each other one), as indices into the task's actions. */
  paths: number[][];
}

export interface PatternGroup {
  shape: PatternShape;
  /** The names of its actions, each once, sorted. */
  actions: string[];
  count: number;
  /** May be fewer than `count`. */
  instances: Pattern[];
}

/** Records the patterns that begin at a state. */
export type PatternFinder = (state: number) => void;

/** Counts patterns by shape and kind of action, and keeps the first few of each. */
export class Catalogue {
  /** For each action, a small number that stands for its name. */
  readonly kinds: Int32Array;
  readonly kindCount: number;
  private readonly byKey = new Map<string, PatternGroup>();

  constructor(
    private readonly task: Task,
    private readonly maxInstances: number,
  ) {
    const names = new Map([...new Set(task.actions.map(({ name }) => name))].map((name, kind) => [name, kind]));
    this.kinds = Int32Array.from(task.actions, ({ name }) => names.get(name) ?? 0);
    this.kindCount = names.size;
  }

  groupOf(shape: PatternShape, actionIndices: readonly number[]): PatternGroup {
    const actions = [...new Set(actionIndices.map((action) => this.task.actions[action].name))].sort();
    const key = [shape, ...actions].join(' ');
    const group = this.byKey.get(key) ?? { shape, actions, count: 0, instances: [] };
    this.byKey.set(key, group);
    return group;
  }

  /** Counts one more, and says whether the group has room for the instance. */
  tally(group: PatternGroup): boolean {
    return group.count++ < this.maxInstances;
  }

  add(shape: PatternShape, pattern: Pattern, actionIndices: readonly number[] = pattern.paths.flat()): void {
    const group = this.groupOf(shape, actionIndices);
    if (this.tally(group)) group.instances.push(pattern);
  }

  groups(): PatternGroup[] {
    const rank = ({ shape }: PatternGroup): number => PATTERN_SHAPES.indexOf(shape);
    return [...this.byKey.values()].sort((first, second) => rank(first) - rank(second) || second.count - first.count);
  }
}
