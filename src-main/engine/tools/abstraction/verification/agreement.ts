import { callText } from '../../../pddl/model';
import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { isProjected } from '../../../regions/planning/grounded/hierarchy/projector';
import { factWords, holds, type State, setFact } from '../../../task/task';

const ALWAYS = -1;
const NEVER = -2;

/** The projector's test of whether a finer state agrees with a coarse one, done on whole words of the finer state. */
export class Agreement {
  /** For each basic coarse fact, the finer fact that it equals. */
  private readonly sources: Int32Array;
  private readonly mayBeExtra: boolean[];
  /** Finer facts that must be as said, and those that must hold if said to. */
  private readonly exact: State;
  private readonly atLeast: State;
  private readonly hasNumbers: boolean;
  private readonly said: State;
  private after: State;
  private isPossible = true;

  constructor(
    private readonly link: LevelLink,
    allowExtra: readonly string[],
  ) {
    const { coarse, fine } = link;
    const facts = coarse.task.facts.slice(0, coarse.task.basicFactCount);
    this.sources = Int32Array.from(
      facts.map(callText),
      (text) => fine.factIndex.get(text) ?? (fine.staticFacts.has(text) ? ALWAYS : NEVER),
    );
    this.mayBeExtra = facts.map(({ name }) => allowExtra.includes(name));
    [this.exact, this.atLeast, this.said] = [0, 1, 2].map(() => new Int32Array(factWords(fine.task)));
    this.sources.forEach((source, fact) => {
      if (source >= 0) setFact(this.mayBeExtra[fact] ? this.atLeast : this.exact, source, true);
    });
    this.hasNumbers = coarse.task.numbers.some(isProjected);
    this.after = coarse.task.initial;
  }

  /** From now on, tests against `after`. `before` is the projection of `start`. */
  aim(start: State, before: State, after: State): void {
    const { said, sources } = this;
    this.after = after;
    this.isPossible = true;
    for (let word = 0; word < said.length; word++) said[word] = start[word];
    for (let word = 0; word << 5 < sources.length; word++) {
      for (let bits = before[word] ^ after[word]; bits !== 0; bits &= bits - 1) {
        const fact = (word << 5) + 31 - Math.clz32(bits & -bits);
        if (fact >= sources.length) break;
        if (sources[fact] >= 0) setFact(said, sources[fact], holds(after, fact));
        else if (sources[fact] === NEVER || !this.mayBeExtra[fact]) this.isPossible = false;
      }
    }
  }

  accepts(end: State): boolean {
    const { said, exact, atLeast } = this;
    for (let word = 0; word < said.length; word++) {
      if (((end[word] ^ said[word]) & (exact[word] | (atLeast[word] & said[word]))) !== 0) return false;
    }
    return this.isPossible && (!this.hasNumbers || this.link.projector.contradictions(end, this.after).length === 0);
  }
}
