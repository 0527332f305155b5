import { numbersRead } from '../../../../task/numbers';
import type {
  GroundAction,
  GroundComparison,
  GroundCondition,
  GroundEffect,
  GroundExpression,
  GroundRule,
  Task,
} from '../../../../task/task';

/**
 * What an action may read and write. A *variable* is a basic fact's index, or `task.facts.length` plus a number's
 * index.
 */
export interface Footprint {
  reads: number[];
  /** The reads that only test a number against a bound. */
  tests: number[];
  /** The writes are split into kinds. Writes of the same kind commute with each other, except for `assigns`. */
  adds: readonly number[];
  deletes: readonly number[];
  /** Increases and decreases. */
  shifts: number[];
  /** Other updates of numbers, which commute with nothing. */
  assigns: number[];
}

export type Access = Exclude<keyof Footprint, 'tests'>;

export const ACCESSES: readonly Access[] = ['reads', 'adds', 'deletes', 'shifts', 'assigns'];

/**
 * Tells whether two accesses to one variable conflict. They commute only if they are of one kind and not assignments.
 */
function clash(first: Access, second: Access): boolean {
  return first !== second || first === 'assigns';
}

/** A comparison in a precondition that bounds one number, as `(>= (stock) 1)` does. */
export interface NumberTest {
  index: number;
  bound: GroundExpression;
  isLower: boolean;
  isStrict: boolean;
}

export function asTest({ comparator, left, right, negated }: GroundComparison): NumberTest | undefined {
  if (negated || comparator === '=') return undefined;
  const [isAbove, isStrict] = [comparator.startsWith('>'), comparator.length === 1];
  if (left.kind === 'variable') return { index: left.index, bound: right, isLower: isAbove, isStrict };
  return right.kind === 'variable' ? { index: right.index, bound: left, isLower: !isAbove, isStrict } : undefined;
}

export class Footprints {
  private readonly rulesByHead = new Map<number, GroundRule[]>();
  private readonly known = new Map<GroundAction, Footprint>();

  constructor(private readonly task: Task) {
    for (const rule of task.strata.flat()) {
      const rules = this.rulesByHead.get(rule.head);
      if (rules) rules.push(rule);
      else this.rulesByHead.set(rule.head, [rule]);
    }
  }

  of(action: GroundAction): Footprint {
    let footprint = this.known.get(action);
    if (!footprint) {
      footprint = this.measure(action);
      this.known.set(action, footprint);
    }
    return footprint;
  }

  /** Returns the variables that the conditions depend on, also by way of derived facts. */
  readBy(conditions: GroundCondition[]): Set<number> {
    const reads = new Set<number>();
    const visited = new Set<number>();
    const open = [...conditions];
    for (let condition = open.pop(); condition; condition = open.pop()) {
      for (const fact of [...condition.positive, ...condition.negative]) {
        if (fact < this.task.basicFactCount) reads.add(fact);
        else if (!visited.has(fact)) {
          visited.add(fact);
          for (const rule of this.rulesByHead.get(fact) ?? []) open.push(rule.body);
        }
      }
      for (const { left, right } of condition.comparisons) {
        this.collectNumbers(left, reads);
        this.collectNumbers(right, reads);
      }
    }
    return reads;
  }

  /** Works like `of`, but does not cache the result. */
  measure(action: GroundAction): Footprint {
    const all = <T>(part: (effect: GroundEffect) => readonly T[]): readonly T[] =>
      action.conditional.length === 0 ? part(action) : [action, ...action.conditional].flatMap(part);
    const { positive, negative, comparisons } = action.precondition;
    const reads = this.readBy([
      { positive, negative, comparisons: comparisons.filter((comparison) => !asTest(comparison)) },
      ...action.conditional.map((effect) => effect.condition),
    ]);
    const tested = comparisons.flatMap((comparison) => asTest(comparison) ?? []);
    for (const { bound } of tested) this.collectNumbers(bound, reads);
    const shifts: number[] = [];
    const assigns: number[] = [];
    for (const { assignment, index, value } of all((effect) => effect.updates)) {
      this.collectNumbers(value, reads);
      (assignment === 'increase' || assignment === 'decrease' ? shifts : assigns).push(this.task.facts.length + index);
    }
    const tests = [...new Set(tested.map(({ index }) => this.task.facts.length + index))].filter(
      (each) => !reads.has(each),
    );
    return {
      reads: [...reads, ...tests],
      tests,
      adds: all((effect) => effect.adds),
      deletes: all((effect) => effect.deletes),
      shifts,
      assigns,
    };
  }

  private collectNumbers(expression: GroundExpression, reads: Set<number>): void {
    for (const index of numbersRead(expression)) reads.add(this.task.facts.length + index);
  }
}

export function writesOf({ adds, deletes, shifts, assigns }: Footprint): number[] {
  return [...adds, ...deletes, ...shifts, ...assigns];
}

/**
 * Tells whether two actions may interfere in some state. In a given state, the ledger may still let them share a
 * number.
 */
export function interfere(first: Footprint, second: Footprint): boolean {
  return ACCESSES.some((one) =>
    ACCESSES.some((other) => clash(one, other) && first[one].some((variable) => second[other].includes(variable))),
  );
}
