import type { GroundAction } from '../../../task/task';
import type { Formula } from '../formula';
import { anchoredState } from '../refinement/anchor';
import type { Refiner } from '../refinement/refiner';
import { type Edge, freshEdge } from './past';

/**
 * Gives a stale level a state that projects to the coarser edge and keeps what hidden facts it can. Each agent is then
 * brought to where its last forgotten action would have left it, if its own actions can do that.
 */
export function anchoredEdge(refiner: Refiner, coarse: Edge, stale: Edge, alsoHolds: Formula = true): Edge | undefined {
  const { link, rules, separate, job } = refiner;
  const { state: after, absent } = coarse.footing;
  const anchored = (state: Edge['footing']['state'], holds: Formula): Edge['footing']['state'] | undefined =>
    anchoredState(link, state, { after, alsoHolds: holds }, job, { taboos: [], absent });
  const start = anchored(stale.footing.state, true);
  if (!start) return undefined;
  const draft = separate.draft(start, after, { taboos: rules.taboosFrom(start, [after]), absent });
  for (const [agent, action] of stale.lastActions) {
    if (!absent.has(agent)) separate.bringAbout(draft, agent, hiddenAfter(refiner, action));
  }
  const state = alsoHolds === true || separate.meet(draft, alsoHolds) ? draft.state : anchored(draft.state, alsoHolds);
  return state && freshEdge({ state, expiries: stale.footing.expiries, absent }, stale.count);
}

/** The facts that every finer namesake of the action needs and leaves true, and the coarser level does not have. */
function hiddenAfter({ link }: Refiner, action: GroundAction): number[] {
  const namesakes = link.counterparts.of(action);
  return (namesakes.at(0)?.precondition.positive ?? []).filter(
    (fact) =>
      link.projector.sameAs(fact) < 0 &&
      namesakes.every(({ precondition, deletes }) => precondition.positive.includes(fact) && !deletes.includes(fact)),
  );
}
