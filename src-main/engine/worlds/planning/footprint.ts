import { numbersRead } from '../../task/numbers';
import type { GroundAction, GroundCondition, GroundEffect, GroundExpression, GroundRule, Task } from '../../task/task';

/** What an action may touch. A variable is a basic fact's index, or `task.facts.length` plus a number's. */
export interface Footprint {
  reads: number[];
  /** Writes, by the kinds that commute among themselves. */
  adds: readonly number[];
  deletes: readonly number[];
  /** Increases and decreases. */
  shifts: number[];
  /** Other updates of numbers, which commute with nothing. */
  assigns: number[];
}

export type Access = keyof Footprint;

export const ACCESSES: readonly Access[] = ['reads', 'adds', 'deletes', 'shifts', 'assigns'];

/** Two accesses to one variable commute only where they are of one kind, and no assignment. */
function clash(first: Access, second: Access): boolean {
  return first !== second || first === 'assigns';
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

  /** The variables on which the conditions depend, through derived facts too. */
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

  /** Like `of`, but remembers nothing. */
  measure(action: GroundAction): Footprint {
    const all = <T>(part: (effect: GroundEffect) => readonly T[]): readonly T[] =>
      action.conditional.length === 0 ? part(action) : [action, ...action.conditional].flatMap(part);
    const reads = this.readBy([action.precondition, ...action.conditional.map((effect) => effect.condition)]);
    const shifts: number[] = [];
    const assigns: number[] = [];
    for (const { assignment, index, value } of all((effect) => effect.updates)) {
      this.collectNumbers(value, reads);
      (assignment === 'increase' || assignment === 'decrease' ? shifts : assigns).push(this.task.facts.length + index);
    }
    return {
      reads: [...reads],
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

export function interfere(first: Footprint, second: Footprint): boolean {
  return ACCESSES.some((one) =>
    ACCESSES.some((other) => clash(one, other) && first[one].some((variable) => second[other].includes(variable))),
  );
}
