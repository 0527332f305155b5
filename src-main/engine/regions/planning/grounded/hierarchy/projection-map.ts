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

/** Which finer variables each coarse one follows from, and the other way round. Variables are as in a footprint. */
export class ProjectionMap {
  /** By coarse variable, the basic facts and numbers on which it depends. */
  readonly sources: Lists;
  /** By finer variable. */
  readonly dependents: Lists;
  /** By finer variable, the coarse one that is the same thing, or -1. */
  readonly sameAs: Int32Array;
  /** By coarse number, the word at which a finer state has the same number, or -1. */
  readonly numberWords: Int32Array;
  /** By basic coarse fact: the finer one, `NEVER` or `ALWAYS`. */
  private readonly facts: Int32Array;
  /** By word of 32 basic coarse facts: the first of 32 finer facts in a row that they are, or `SCATTERED`. */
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

/** The 32 facts from `first` on. */
function wordFrom(state: State, first: number): number {
  const shift = first & 31;
  return shift === 0 ? state[first >> 5] : (state[first >> 5] >>> shift) | (state[(first >> 5) + 1] << (32 - shift));
}
