import { type GroundAction, holds, type State, type Task } from '../../../../../task/task';
import { impliedBy } from '../../level/formula';
import type { Leg } from './leg';

/** The changes that make a later target unreachable, because no action can undo them. */
export class PointsOfNoReturn {
  constructor(
    private readonly mustStayFalse: ReadonlySet<number>,
    private readonly mustStayTrue: ReadonlySet<number>,
  ) {}

  get isEmpty(): boolean {
    return this.mustStayFalse.size + this.mustStayTrue.size === 0;
  }

  /** Tells whether the action makes such a change whenever it runs. */
  passedBy({ adds, deletes, conditional }: GroundAction): boolean {
    if (adds.some((fact) => this.mustStayFalse.has(fact))) return true;
    const mayAdd = (fact: number): boolean =>
      adds.includes(fact) || conditional.some((each) => each.adds.includes(fact));
    return deletes.some((fact) => this.mustStayTrue.has(fact) && !mayAdd(fact));
  }

  passedIn(state: State): boolean {
    for (const fact of this.mustStayFalse) if (holds(state, fact)) return true;
    for (const fact of this.mustStayTrue) if (!holds(state, fact)) return true;
    return false;
  }
}

/** Knows which basic facts of a task some action can add, and which some action can delete. */
export class LastingFacts {
  readonly hasConditionalEffects: boolean;
  private readonly addable = new Set<number>();
  private readonly deletable = new Set<number>();

  constructor(private readonly task: Task) {
    this.hasConditionalEffects = task.actions.some((action) => action.conditional.length > 0);
    for (const action of task.actions) {
      for (const effect of [action, ...action.conditional]) {
        for (const fact of effect.adds) this.addable.add(fact);
        for (const fact of effect.deletes) this.deletable.add(fact);
      }
    }
  }

  canBeDeleted(fact: number): boolean {
    return this.deletable.has(fact);
  }

  /** Returns the points of no return for the last leg's target. They apply during all the legs. */
  pointsOfNoReturn(legs: readonly Leg[], waits: readonly GroundAction[] = []): PointsOfNoReturn {
    const { positive, negative } = impliedBy(legs[legs.length - 1].target.formula);
    const effects = [
      ...waits.flatMap((wait) => [wait, ...wait.conditional]),
      ...legs.slice(0, -1).flatMap((leg) => leg.effect ?? []),
    ];
    const lasting = (facts: readonly number[], undone: Set<number>, undo: 'adds' | 'deletes'): Set<number> =>
      new Set(
        facts.filter(
          (fact) =>
            fact < this.task.basicFactCount &&
            !undone.has(fact) &&
            !effects.some((effect) => effect[undo].includes(fact)),
        ),
      );
    return new PointsOfNoReturn(lasting(negative, this.deletable, 'deletes'), lasting(positive, this.addable, 'adds'));
  }
}
