import { type Call, callText, TOTAL_COST } from '../../../../pddl/model';
import { bindingsOf } from '../../../../pddl/substitute';
import { TypeHierarchy } from '../../../../pddl/type-hierarchy';
import { isClockFunction } from '../../../../project/clock';
import type { ProjectingModel } from '../../../../project/projecting-model';
import type { ProjectSettings } from '../../../../project/settings/schema';
import { listAt } from '../../../../search/heuristics/lists';
import { evaluate, readNumber, writeNumber } from '../../../../task/numbers';
import { factWords, type GroundExpression, holds, type State } from '../../../../task/task';
import { deriveFacts } from '../../../../task/transition';
import type { Contradiction } from '../../site/views';
import { FormulaGrounder, formulaHolds, type GroundFormula, type GroundLiteral, junction } from '../level/formula';
import type { GroundLevel } from '../level/ground-level';
import { ProjectionMap, type Summands } from './projection-map';

const DEFAULT_TOLERANCE = 1e-9;

interface NumberSource {
  /** The index among the coarse task's numbers. */
  index: number;
  text: string;
  summands: Summands;
  tolerance: number;
}

/**
 * Describes the finer states that are acceptable. `accepts` is the whole test, and `formula` is the part that can guide
 * a search.
 */
export interface ProjectionTarget {
  formula: GroundFormula;
  accepts(state: State): boolean;
}

/** Tells whether a number is projected. `total-cost` is not, since each level keeps its own cost. */
export function isProjected(fluent: Call): boolean {
  return fluent.name !== TOTAL_COST;
}

/** Projects a finer state to the next coarser level, and tests whether a finer state agrees with a coarse one. */
export class Projector {
  /** For each basic coarse fact, its meaning at the finer level. */
  private readonly factSources: GroundLiteral[];
  private readonly isExtra: boolean[];
  private readonly numberSources: NumberSource[];
  /** The source of each coarse number. A number that is not projected has none. */
  private readonly sourceByNumber: (NumberSource | undefined)[];
  private readonly map: ProjectionMap;
  private readonly staticCount: number;

  constructor(
    readonly coarse: GroundLevel,
    readonly fine: GroundLevel,
    model: ProjectingModel,
    { allowExtra, tolerance, clock }: Pick<ProjectSettings, 'allowExtra' | 'tolerance' | 'clock'>,
  ) {
    const universe = {
      objects: [...model.domain.constants, ...model.problem.objects],
      hierarchy: new TypeHierarchy(model.domain),
    };
    const grounder = new FormulaGrounder(fine, universe);
    const summandsOf = (fluent: Call): Summands => {
      const sum = model.sums.find((rule) => rule.name === fluent.name);
      if (!sum) return [{ condition: true, term: grounder.expression({ kind: 'fluent', fluent }) }];
      const outer = new Map(sum.parameters.map(({ name }, index) => [name, fluent.terms[index]]));
      return Array.from(bindingsOf(universe, sum.variables, outer), (binding) => ({
        condition: grounder.condition(sum.condition, binding),
        term: grounder.expression(sum.term, binding),
      })).filter(({ condition }) => condition !== false);
    };
    const facts = coarse.task.facts.slice(0, coarse.task.basicFactCount);
    const tolerances = new Map(Object.entries(tolerance));
    this.factSources = facts.map((fact) => grounder.fact(callText(fact), true));
    this.isExtra = facts.map((fact) => allowExtra.includes(fact.name));
    this.numberSources = coarse.task.numbers.flatMap((fluent, index) => {
      if (!isProjected(fluent) || isClockFunction(fluent.name, clock)) return [];
      const tolerance = tolerances.get(fluent.name) ?? DEFAULT_TOLERANCE;
      return [{ index, text: callText(fluent), summands: summandsOf(fluent), tolerance }];
    });
    this.sourceByNumber = coarse.task.numbers.map(() => undefined);
    for (const source of this.numberSources) this.sourceByNumber[source.index] = source;
    const sums = this.sourceByNumber.map((source) => source?.summands);
    this.map = new ProjectionMap(coarse, fine, this.factSources, sums);
    this.staticCount = coarse.task.staticFacts.filter((fact) => coarse.declares(fact)).length;
  }

  /**
   * Returns the coarse state that a finer state projects to. Numbers that are not projected keep their value in
   * `previous`.
   */
  project(fineState: State, previous = this.coarse.task.initial): State {
    const { task } = this.coarse;
    const state = previous.slice();
    const { numberWords } = this.map;
    this.map.copyFacts(fineState, state);
    for (let number = 0, at = factWords(task); number < numberWords.length; number++, at += 2) {
      const source = this.sourceByNumber[number];
      if (numberWords[number] >= 0) {
        state[at] = fineState[numberWords[number]];
        state[at + 1] = fineState[numberWords[number] + 1];
      } else if (source) writeNumber(task, state, number, this.numberIn(fineState, source));
    }
    deriveFacts(task, state);
    return state;
  }

  /**
   * Returns the coarse variable that is the same thing as a finer one, or -1. Variables are numbered as in a
   * `Footprint`.
   */
  sameAs(fineVariable: number): number {
    return this.map.sameAs[fineVariable];
  }

  sourcesOf(coarseVariable: number): number[] {
    return [...listAt(this.map.sources, coarseVariable)];
  }

  mayBeExtra(fact: number): boolean {
    return this.isExtra[fact];
  }

  toleranceOf(number: number): number {
    return this.sourceByNumber[number]?.tolerance ?? 0;
  }

  /** Tells whether two states that agreed still agree, after some variables of each were written. */
  agreesAfter(
    fineState: State,
    coarseState: State,
    fineWritten: readonly number[],
    coarseWritten: readonly number[],
  ): boolean {
    const { starts, items } = this.map.dependents;
    for (let at = 0; at < coarseWritten.length; at++)
      if (!this.agreesOn(fineState, coarseState, coarseWritten[at])) return false;
    for (let at = 0; at < fineWritten.length; at++) {
      for (let item = starts[fineWritten[at]]; item < starts[fineWritten[at] + 1]; item++)
        if (!this.agreesOn(fineState, coarseState, items[item])) return false;
    }
    return true;
  }

  /**
   * Returns the target of agreeing with a coarse state on all its facts and numbers, or on those that `matters`
   * accepts.
   */
  target(coarseState: State, matters?: (text: string) => boolean): ProjectionTarget {
    if (matters) return this.writtenOut(coarseState, matters);
    let formula: GroundFormula | undefined;
    const write = (): GroundFormula => this.writtenOut(coarseState).formula;
    return {
      get formula() {
        formula ??= write();
        return formula;
      },
      accepts: (state) => this.disagreements(state, coarseState).length === 0,
    };
  }

  /** Lists the coarse variables on which the two states contradict each other. */
  disagreements(fineState: State, coarseState: State): number[] {
    const { task } = this.coarse;
    const { numberWords } = this.map;
    const found: number[] = [];
    this.map.differingFacts(fineState, coarseState, (fact) => {
      if (!this.isExtra[fact] || holds(coarseState, fact)) found.push(fact);
    });
    for (let number = 0, at = factWords(task); number < numberWords.length; number++, at += 2) {
      const word = numberWords[number];
      if (word >= 0 && fineState[word] === coarseState[at] && fineState[word + 1] === coarseState[at + 1]) continue;
      if (!this.agreesOn(fineState, coarseState, task.facts.length + number)) found.push(task.facts.length + number);
    }
    return found;
  }

  private agreesOn(fineState: State, coarseState: State, variable: number): boolean {
    const { task } = this.coarse;
    if (variable < task.facts.length) {
      const said = holds(coarseState, variable);
      return said === this.map.factIn(fineState, variable) || (!said && this.isExtra[variable]);
    }
    const source = this.sourceByNumber[variable - task.facts.length];
    return !source || this.agrees(fineState, coarseState, source);
  }

  private writtenOut(coarseState: State, matters?: (text: string) => boolean): ProjectionTarget {
    const { task } = this.coarse;
    const parts: GroundFormula[] = [];
    this.factSources.forEach((source, fact) => {
      if (matters && !matters(callText(task.facts[fact]))) return;
      if (holds(coarseState, fact)) parts.push(source);
      else if (!this.isExtra[fact]) parts.push(typeof source === 'object' ? { ...source, value: false } : !source);
    });
    const numbers = this.numberSources.filter(({ text }) => !matters || matters(text));
    for (const source of numbers) parts.push(boundsOn(source, readNumber(task, coarseState, source.index)));
    const formula = junction('and', parts);
    return {
      formula,
      accepts: (state) =>
        formulaHolds(this.fine, state, formula) && numbers.every((source) => this.agrees(state, coarseState, source)),
    };
  }

  contradictions(fineState: State, coarseState: State): Contradiction[] {
    const { facts, numbers } = this.coarse.task;
    return this.disagreements(fineState, coarseState).map((variable) =>
      variable < facts.length
        ? { text: callText(facts[variable]), kind: holds(coarseState, variable) ? 'missing' : 'extra' }
        : { text: callText(numbers[variable - facts.length]), kind: 'number' },
    );
  }

  /** Returns the share on which two states agree, among the numbers and the facts that hold in either of them. */
  accuracy(contradictions: readonly Contradiction[], coarseState: State): number {
    if (contradictions.length === 0) return 1;
    const { coarse } = this;
    const said = this.factSources.filter(
      (_, fact) => holds(coarseState, fact) && coarse.declares(coarse.task.facts[fact]),
    ).length;
    const extra = contradictions.filter(({ kind }) => kind === 'extra').length;
    return 1 - contradictions.length / (this.staticCount + said + extra + this.numberSources.length);
  }

  private numberIn(fineState: State, { summands }: NumberSource): number {
    let sum = 0;
    for (const { condition, term } of summands) {
      if (formulaHolds(this.fine, fineState, condition)) sum += evaluate(this.fine.task, fineState, term);
    }
    return sum;
  }

  private agrees(fineState: State, coarseState: State, source: NumberSource): boolean {
    const said = readNumber(this.coarse.task, coarseState, source.index);
    const found = this.numberIn(fineState, source);
    return Object.is(found, said) || (found >= said - source.tolerance && found <= said + source.tolerance);
  }
}

/** Expresses a number's allowed range as comparisons. This is possible only if no condition decides what is summed. */
function boundsOn({ summands, tolerance }: NumberSource, said: number): GroundFormula {
  if (Number.isNaN(said) || summands.length === 0 || summands.some(({ condition }) => condition !== true)) return true;
  const operands = summands.map(({ term }) => term);
  const left: GroundExpression = operands.length === 1 ? operands[0] : { kind: 'arithmetic', operator: '+', operands };
  const bound = (comparator: '<=' | '>=', value: number): GroundFormula => ({
    kind: 'comparison',
    comparison: { comparator, left, right: { kind: 'constant', value }, negated: false },
  });
  return junction('and', [bound('>=', said - tolerance), bound('<=', said + tolerance)]);
}
