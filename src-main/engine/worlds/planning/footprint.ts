import { numbersRead } from '../../task/numbers';
import type { GroundAction, GroundCondition, GroundExpression, GroundRule, Task } from '../../task/task';

/** What an action may touch. A variable is a basic fact's index, or `task.facts.length` plus a number's. */
export interface Footprint {
  reads: number[];
  /** Writes, by the kinds that commute among themselves. */
  adds: number[];
  deletes: number[];
  /** Increases and decreases. */
  shifts: number[];
  /** Other updates of numbers, which commute with nothing. */
  assigns: number[];
}

export type Access = keyof Footprint;

export const ACCESSES: readonly Access[] = ['reads', 'adds', 'deletes', 'shifts', 'assigns'];

/** Two accesses to one variable commute only where they are of one kind, and no assignment. */
export function clash(first: Access, second: Access): boolean {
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

  private measure(action: GroundAction): Footprint {
    const effects = [action, ...action.conditional];
    const reads = this.readBy([action.precondition, ...action.conditional.map((effect) => effect.condition)]);
    const shifts: number[] = [];
    const assigns: number[] = [];
    for (const { assignment, index, value } of effects.flatMap((effect) => effect.updates)) {
      this.collectNumbers(value, reads);
      (assignment === 'increase' || assignment === 'decrease' ? shifts : assigns).push(this.task.facts.length + index);
    }
    return {
      reads: [...reads],
      adds: effects.flatMap((effect) => effect.adds),
      deletes: effects.flatMap((effect) => effect.deletes),
      shifts,
      assigns,
    };
  }

  private collectNumbers(expression: GroundExpression, reads: Set<number>): void {
    for (const index of numbersRead(expression)) reads.add(this.task.facts.length + index);
  }
}

/** The actions placed so far in a run of turns, by what they touch. Each call costs the size of one footprint. */
export class InterferenceLedger {
  /** For each variable and kind of access, the latest turn that made it. */
  private readonly latest = new Map<number, number[]>();

  /** The first turn, from 0, that comes after every recorded action with which this one interferes. */
  earliestTurn(footprint: Footprint): number {
    let turn = 0;
    for (const access of ACCESSES) {
      for (const variable of footprint[access]) {
        const turns = this.latest.get(variable);
        if (!turns) continue;
        ACCESSES.forEach((other, kind) => {
          if (clash(access, other)) turn = Math.max(turn, turns[kind] + 1);
        });
      }
    }
    return turn;
  }

  record(footprint: Footprint, turn: number): void {
    ACCESSES.forEach((access, kind) => {
      for (const variable of footprint[access]) {
        const turns = this.latest.get(variable) ?? ACCESSES.map(() => -1);
        turns[kind] = Math.max(turns[kind], turn);
        this.latest.set(variable, turns);
      }
    });
  }
}

export function interfere(first: Footprint, second: Footprint): boolean {
  const ledger = new InterferenceLedger();
  ledger.record(first, 0);
  return ledger.earliestTurn(second) > 0;
}
