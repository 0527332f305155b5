import { inverted, type Lists, ListsBuilder } from '../../../../search/heuristics/lists';
import { numbersRead } from '../../../../task/numbers';
import { factWords, type GroundExpression, holds, type State, setFact } from '../../../../task/task';
import { type GroundFormula, type GroundLiteral, readByFormula } from '../level/formula';
import type { GroundLevel } from '../level/ground-level';

/** A coarse number is the sum of the terms whose conditions hold. */
export type Summands = { condition: GroundFormula; term: GroundExpression }[];

const NEVER = -1;
const ALWAYS = -2;
const SCATTERED = -1;

/**
 * Maps each coarse variable to the finer ones that it follows from, and back. Variables are numbered as in a
 * `Footprint`.
 */
export class ProjectionMap {
  /** For each coarse variable, the finer basic facts and numbers that it depends on. */
  readonly sources: Lists;
  /** For each finer variable, the coarse variables that depend on it. */
  readonly dependents: Lists;
  /** For each finer variable, the coarse variable that is the same thing, or -1. */
  readonly sameAs: Int32Array;
  /** For each coarse number, the word at which a finer state holds the same number, or -1. */
  readonly numberWords: Int32Array;
  /** For each basic coarse fact, the finer fact that it equals, or `NEVER` or `ALWAYS`. */
  private readonly facts: Int32Array;
  /** For each word of 32 coarse facts, the first of the 32 consecutive finer facts that they equal, or `SCATTERED`. */
  private readonly rows: Int32Array;

  constructor(
    coarse: GroundLevel,
    fine: GroundLevel,
    facts: readonly GroundLiteral[],
    sums: readonly (Summands | undefined)[],
  ) {
    const firstNumber = fine.task.facts.length;
    this.facts = Int32Array.from(facts, (source) =>
      typeof source === 'object' ? source.fact : source ? ALWAYS : NEVER,
    );
    this.rows = Int32Array.from({ length: (facts.length + 31) >> 5 }, (_, word) => {
      const row = this.facts.subarray(32 * word, 32 * word + 32);
      return row.length === 32 && row[0] >= 0 && row.every((fact, at) => fact === row[0] + at) ? row[0] : SCATTERED;
    });
    this.sameAs = new Int32Array(firstNumber + fine.task.numbers.length).fill(-1);
    this.numberWords = new Int32Array(sums.length).fill(-1);
    const sources = new ListsBuilder();
    for (const fact of coarse.task.facts.keys()) {
      const source = this.facts[fact] ?? NEVER;
      if (source >= 0) this.sameAs[source] = fact;
      if (source >= fine.task.basicFactCount) for (const each of readByFormula(fine, facts[fact])) sources.add(each);
      else if (source >= 0) sources.add(source);
      sources.endList();
    }
    for (const [number, summands = []] of sums.entries()) {
      for (const { condition, term } of summands) {
        if (condition !== true) for (const each of readByFormula(fine, condition)) sources.add(each);
        for (const each of numbersRead(term)) sources.add(firstNumber + each);
        if (summands.length > 1 || condition !== true || term.kind !== 'variable') continue;
        this.sameAs[firstNumber + term.index] = coarse.task.facts.length + number;
        this.numberWords[number] = factWords(fine.task) + 2 * term.index;
      }
      sources.endList();
    }
    this.sources = sources.build();
    this.dependents = inverted(this.sources, this.sameAs.length);
  }

  factIn(fineState: State, fact: number): boolean {
    const source = this.facts[fact];
    return source >= 0 ? holds(fineState, source) : source === ALWAYS;
  }

  /** Sets the basic facts of `coarseState`. */
  copyFacts(fineState: State, coarseState: State): void {
    for (let word = 0; word < this.rows.length; word++) {
      if (this.rows[word] !== SCATTERED) coarseState[word] = wordFrom(fineState, this.rows[word]);
      else {
        for (let fact = 32 * word, end = Math.min(fact + 32, this.facts.length); fact < end; fact++)
          setFact(coarseState, fact, this.factIn(fineState, fact));
      }
    }
  }

  /** Calls `visit` with each basic coarse fact on which the two differ, in order. */
  differingFacts(fineState: State, coarseState: State, visit: (fact: number) => void): void {
    for (let word = 0; word < this.rows.length; word++) {
      if (this.rows[word] !== SCATTERED && coarseState[word] === wordFrom(fineState, this.rows[word])) continue;
      for (let fact = 32 * word, end = Math.min(fact + 32, this.facts.length); fact < end; fact++)
        if (holds(coarseState, fact) !== this.factIn(fineState, fact)) visit(fact);
    }
  }
}

/** Returns the 32 facts from `first` on as one word. */
function wordFrom(state: State, first: number): number {
  const shift = first & 31;
  return shift === 0 ? state[first >> 5] : (state[first >> 5] >>> shift) | (state[(first >> 5) + 1] << (32 - shift));
}
