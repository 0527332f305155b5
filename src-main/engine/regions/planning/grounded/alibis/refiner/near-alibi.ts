import type { State } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import type { AlibiSearch, SearchScope } from '../search/alibi-search';
import type { Claim, LegPlans } from '../search/leg';
import type { FactFilter, TurnExplainer } from './turn-explainer';

/** The share of the state limit for each attempt to remove one more contradiction. */
const IMPROVING_EFFORT = 0.02;

/** Returns a filter that accepts the coarse facts and numbers that a claim changed. */
export function changedBy({ coarse }: LevelLink, claim: Claim): FactFilter {
  const changed = new Set(coarse.changes(claim.before, claim.after).map(({ text }) => text));
  return (text) => changed.has(text);
}

/** Finds the plan with the fewest contradictions that it can, for a turn that has no exact alibi. */
export function nearestAlibi(
  link: LevelLink,
  explainer: TurnExplainer,
  search: AlibiSearch,
  start: State,
  claim: Claim,
  scope: SearchScope,
): LegPlans | undefined {
  const changed = changedBy(link, claim);
  const standing = new Set(link.projector.contradictions(start, claim.before).map(({ text }) => text));
  if (standing.size > 0) {
    const route = explainer.explain(start, claim, scope, (text) => !standing.has(text) || changed(text));
    if (typeof route !== 'string') return route;
  }
  const faults = (state: State): number => link.projector.contradictions(state, claim.after).length;
  const changesAlone = search.find(start, [explainer.legOf(claim, changed)], scope);
  let best = typeof changesAlone === 'string' ? undefined : changesAlone;
  for (;;) {
    const toBeat = best ? faults(best.end) : Number.POSITIVE_INFINITY;
    const target = explainer.alsoHolding({ formula: true, accepts: (state) => faults(state) < toBeat }, claim);
    const better = search.find(start, [{ ...claim, target }], { ...scope, effort: IMPROVING_EFFORT });
    if (typeof better === 'string' || faults(better.end) >= toBeat) return best;
    best = better;
  }
}
