import { numbersRead, satisfies } from './numbers';
import { type GroundCondition, type GroundRule, holds, type State, setFact, type Task } from './task';
import { deriveFacts } from './transition';

/** Where more rules than this follow from a change, all are evaluated, which takes no repeated passes. */
const MOST_RULES = 200;

/** The facts that a condition names, and after `task.facts.length` its numbers. */
export function variablesIn(task: Task, { positive, negative, comparisons }: GroundCondition): number[] {
  const numbers = comparisons.flatMap(({ left, right }) => numbersRead(right, numbersRead(left)));
  return [...positive, ...negative, ...numbers.map((number) => task.facts.length + number)];
}

/** Keeps derived facts up to date at the cost of the rules that a change concerns, however many others there are. */
export class IncrementalRuleEvaluator {
  private readonly readers = new Map<number, number[]>();
  private readonly rulesByHead = new Map<number, { stratum: number; rules: GroundRule[] }>();

  constructor(private readonly task: Task) {
    task.strata.forEach((rules, stratum) => {
      for (const rule of rules) {
        if (this.rulesByHead.get(rule.head)?.rules.push(rule) === undefined)
          this.rulesByHead.set(rule.head, { stratum, rules: [rule] });
        for (const variable of variablesIn(task, rule.body))
          if (this.readers.get(variable)?.push(rule.head) === undefined) this.readers.set(variable, [rule.head]);
      }
    });
  }

  rulesFor(head: number): readonly GroundRule[] {
    return this.rulesByHead.get(head)?.rules ?? [];
  }

  /** The derived facts that may follow from the variables. */
  dependentsOf(variables: Iterable<number>): Set<number> {
    const dependents = new Set<number>();
    for (const variable of variables) for (const head of this.readers.get(variable) ?? []) dependents.add(head);
    for (const fact of dependents) for (const head of this.readers.get(fact) ?? []) dependents.add(head);
    return dependents;
  }

  /** The rules for some derived facts, by stratum. */
  strataFor(heads: Iterable<number>): GroundRule[][] {
    const strata = this.task.strata.map((): GroundRule[] => []);
    for (const head of heads) {
      const found = this.rulesByHead.get(head);
      for (const rule of found?.rules ?? []) strata[found?.stratum ?? 0].push(rule);
    }
    return strata;
  }

  /**
   * Updates the derived facts of a state in which only the `changed` variables have been written since they were
   * derived.
   */
  update(state: State, changed: Iterable<number>): void {
    const { task } = this;
    const heads = this.dependentsOf(changed);
    const strata = this.strataFor(heads);
    if (strata.some(({ length }) => length > MOST_RULES)) {
      deriveFacts(task, state);
      return;
    }
    for (const head of heads) setFact(state, head, false);
    for (const rules of strata) {
      for (let isGrowing = true; isGrowing; ) {
        isGrowing = false;
        for (const { head, body } of rules) {
          if (holds(state, head) || !satisfies(task, state, body)) continue;
          setFact(state, head, true);
          isGrowing = true;
        }
      }
    }
  }
}
