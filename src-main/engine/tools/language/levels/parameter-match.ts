import type { TypedName } from '../../../pddl/model';
import { CanonicalText, typeKey } from '../../../pddl/printing/canonical';

/** A condition or an effect of an action. */
export interface Clause {
  write(text: CanonicalText): string;
}

const MOST_STEPS = 20_000;
/** A shared clause outweighs any likeness of types, which outweighs any likeness of names. */
const CLAUSE_SCORE = 10_000;
const TYPE_SCORE = 100;

/**
 * Pairs a coarser action's parameters with a finer one's so that most clauses agree, by branch and bound. Returns the
 * finer name for each coarser one that has a partner.
 */
export function matchParameters(
  coarser: { parameters: TypedName[]; clauses: Clause[] },
  finer: { parameters: TypedName[]; clauses: Clause[] },
): Map<string, string> {
  const { parameters } = coarser;
  const wanted = new Set(finer.clauses.map((clause) => clause.write(new CanonicalText((name) => name))));
  const match = new Map<string, string>();
  const matched = new CanonicalText((name) => match.get(name) ?? 'unmatched');
  const lastParameters = coarser.clauses.map((clause) => {
    const used = new Set<string>();
    clause.write(new CanonicalText((name) => (used.add(name) ? name : '')));
    return parameters.findLastIndex(({ name }) => used.has(name));
  });
  const likeness = (a: TypedName, b: TypedName): number =>
    (typeKey(a.types) === typeKey(b.types) ? TYPE_SCORE : 0) + Number(a.name === b.name);
  let best = { score: Number.NEGATIVE_INFINITY, match: new Map(match) };
  let steps = 0;

  const extend = (index: number, score: number): void => {
    const undecided = lastParameters.filter((last) => last >= index).length;
    const most = score + undecided * CLAUSE_SCORE + (parameters.length - index) * (TYPE_SCORE + 1);
    if (most <= best.score || (steps++ > MOST_STEPS && Number.isFinite(best.score))) return;
    if (index === parameters.length) {
      best = { score, match: new Map(match) };
      return;
    }
    const parameter = parameters[index];
    const taken = new Set(match.values());
    const options = finer.parameters
      .filter(({ name }) => !taken.has(name))
      .map((partner) => {
        match.set(parameter.name, partner.name);
        const shared = coarser.clauses.filter(
          (it, at) => lastParameters[at] === index && wanted.has(it.write(matched)),
        );
        return { partner, gain: shared.length * CLAUSE_SCORE + (likeness(parameter, partner) || -1) };
      });
    // A pair that has nothing in common costs a little, so that it is made only for the sake of a later clause.
    for (const { partner, gain } of options.sort((a, b) => b.gain - a.gain)) {
      match.set(parameter.name, partner.name);
      extend(index + 1, score + gain);
    }
    match.delete(parameter.name);
    extend(index + 1, score);
  };
  extend(0, 0);
  return best.match;
}
