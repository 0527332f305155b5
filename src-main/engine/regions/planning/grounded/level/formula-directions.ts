import type { GroundAction, GroundUpdate } from '../../../../task/task';
import { asTest } from './footprint';
import { type GroundFormula, readByFormula } from './formula';
import type { GroundLevel } from './ground-level';

/** The ways in which a variable can change, as bits. A fact rises when it is added. */
const [RISES, FALLS, EITHER] = [1, 2, 3];

/** The formulas that an action may help to make true, and those that it may help to make false, by their indices. */
export interface Influence {
  towardTrue: Set<number>;
  towardFalse: Set<number>;
}

/** Tells, without a state, in which direction an action can move each of some formulas. */
export class FormulaDirections {
  /** For each variable, the formulas that read it, with the change that favours their being true. */
  private readonly readers = new Map<number, { formula: number; favoured: number }[]>();

  constructor(
    private readonly level: GroundLevel,
    formulas: readonly GroundFormula[],
  ) {
    for (const [index, formula] of formulas.entries()) this.read(formula, index);
  }

  influenceOf(action: GroundAction): Influence {
    const influence: Influence = { towardTrue: new Set(), towardFalse: new Set() };
    const write = (variable: number, change: number): void => {
      for (const { formula, favoured } of this.readers.get(variable) ?? []) {
        const isUnknown = change === EITHER || favoured === EITHER;
        if (isUnknown || change === favoured) influence.towardTrue.add(formula);
        if (isUnknown || change !== favoured) influence.towardFalse.add(formula);
      }
    };
    for (const { adds, deletes, updates } of [action, ...action.conditional]) {
      for (const fact of adds) write(fact, RISES);
      for (const fact of deletes) write(fact, FALLS);
      for (const update of updates) write(this.level.task.facts.length + update.index, changeBy(update));
    }
    return influence;
  }

  private read(part: GroundFormula, formula: number): void {
    if (typeof part === 'boolean') return;
    const { task } = this.level;
    const note = (variable: number, favoured: number): void => {
      if (!this.readers.get(variable)?.push({ formula, favoured })) this.readers.set(variable, [{ formula, favoured }]);
    };
    const test = part.kind === 'comparison' ? asTest(part.comparison) : undefined;
    if ('parts' in part) for (const each of part.parts) this.read(each, formula);
    else if (part.kind === 'fact' && part.fact < task.basicFactCount) note(part.fact, part.value ? RISES : FALLS);
    else if (test?.bound.kind === 'constant') note(task.facts.length + test.index, test.isLower ? RISES : FALLS);
    else for (const variable of readByFormula(this.level, part)) note(variable, EITHER);
  }
}

function changeBy({ assignment, value }: GroundUpdate): number {
  if (value.kind !== 'constant' || (assignment !== 'increase' && assignment !== 'decrease')) return EITHER;
  return (assignment === 'increase') === value.value >= 0 ? RISES : FALLS;
}
