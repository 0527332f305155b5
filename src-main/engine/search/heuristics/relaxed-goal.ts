import { comparisonHolds, numbersRead } from '../../task/numbers';
import { type GroundComparison, type GroundCondition, holds, type State } from '../../task/task';
import { NONE, type Relaxation } from './relaxation';

/** A goal in the terms of a relaxation. What no operator changes is judged once, by `unreachable`. */
export class RelaxedGoal {
  private readonly fixed: number[] = [];
  /** Comparisons that the relaxation has no proposition for: while one fails, its number has to be updated. */
  private readonly foreign: { comparison: GroundComparison; mark: number }[] = [];

  constructor(
    private readonly relaxation: Relaxation,
    private readonly goal: GroundCondition,
  ) {
    const { literals, comparisonPropositions } = relaxation;
    const note = (proposition: number): void => {
      if (proposition !== NONE) this.fixed.push(proposition);
    };
    for (const fact of goal.positive) note(literals[2 * fact]);
    for (const fact of goal.negative) note(literals[2 * fact + 1]);
    for (const comparison of goal.comparisons) {
      const proposition = comparisonPropositions.get(comparison) ?? NONE;
      const marks = proposition === NONE ? this.marksOf(comparison) : [];
      if (marks.length === 1) this.foreign.push({ comparison, mark: marks[0] });
      note(proposition);
    }
  }

  /** The propositions that `unreachable` asks about. */
  get witnesses(): readonly number[] {
    const { comparisons } = this.goal;
    return comparisons.length === 0 ? this.fixed : [...this.fixed, ...comparisons.flatMap((it) => this.marksOf(it))];
  }

  /** The propositions to reach from `state`. One may come twice. */
  from(state: State): readonly number[] {
    if (this.foreign.length === 0) return this.fixed;
    const failing = this.foreign.filter(({ comparison }) => !comparisonHolds(this.relaxation.task, state, comparison));
    return [...this.fixed, ...failing.map(({ mark }) => mark)];
  }

  /** The parts that fail in `state` and that no operator leads to, given what an exploration from it reached. */
  unreachable(state: State, isReached: (proposition: number) => boolean): GroundCondition {
    const { task, literals, comparisonPropositions } = this.relaxation;
    const isLost = (proposition: number): boolean => proposition === NONE || !isReached(proposition);
    return {
      positive: this.goal.positive.filter((fact) => !holds(state, fact) && isLost(literals[2 * fact])),
      negative: this.goal.negative.filter((fact) => holds(state, fact) && isLost(literals[2 * fact + 1])),
      comparisons: this.goal.comparisons.filter((comparison) => {
        if (comparisonHolds(task, state, comparison)) return false;
        const proposition = comparisonPropositions.get(comparison);
        return proposition === undefined ? this.marksOf(comparison).every(isLost) : isLost(proposition);
      }),
    };
  }

  private marksOf({ left, right }: GroundComparison): number[] {
    const numbers = new Set(numbersRead(right, numbersRead(left)));
    return [...numbers].flatMap((number) => this.relaxation.updated.get(number) ?? []);
  }
}
