import type { GroundAction } from '../../../../../task/task';
import { freshEdge, type HorizonState } from '../../history/past';
import type { GroundFormula } from '../../level/formula';
import { anchoredState } from '../search/anchor';
import type { Refiner } from './refiner';

const AGENTS_BETWEEN_PAUSES = 32;

/**
 * Gives a stale level a state at the horizon. The state projects to the coarser one, and keeps as many of the facts
 * that only the finer level has as it can. Each agent is then moved to where its last forgotten action needs it, if its
 * own actions can do that. For example, an agent whose last action was `bake` is placed in the bakery, because `bake`
 * needs that at the finer level.
 */
export function anchoredEdge(
  refiner: Refiner,
  coarse: HorizonState,
  stale: HorizonState,
  alsoHolds: GroundFormula = true,
): HorizonState | undefined {
  const { link, rules, separate, job, pacer } = refiner;
  const { state: after, absent } = coarse.levelState;
  const anchored = (
    state: HorizonState['levelState']['state'],
    holds: GroundFormula,
  ): HorizonState['levelState']['state'] | undefined =>
    anchoredState(link, state, { after, alsoHolds: holds }, job, { prohibitions: [], absent });
  const { draft, left } = pacer.resume(() => {
    const start = anchored(stale.levelState.state, true);
    const draft =
      start && separate.draft(start, after, { prohibitions: rules.prohibitionsFrom(start, [after]), absent });
    return { draft, left: [...stale.lastActions].filter(([agent]) => !absent.has(agent)).reverse() };
  });
  if (!draft) return undefined;
  for (let next = left.at(-1); next; next = left.at(-1)) {
    separate.bringAbout(draft, next[0], hiddenAfter(refiner, next[1]));
    left.pop();
    if (left.length % AGENTS_BETWEEN_PAUSES === 0) pacer.offerPause();
  }
  const state = alsoHolds === true || separate.meet(draft, alsoHolds) ? draft.state : anchored(draft.state, alsoHolds);
  return (
    state &&
    freshEdge(
      { state, expiries: stale.levelState.expiries, absent, busyUntil: coarse.levelState.busyUntil },
      stale.count,
    )
  );
}

/**
 * Returns the facts that only the finer level has, and that every finer version of the action needs and leaves true.
 */
function hiddenAfter({ link }: Refiner, action: GroundAction): number[] {
  const namesakes = link.counterparts.of(action);
  return (namesakes.at(0)?.precondition.positive ?? []).filter(
    (fact) =>
      link.projector.sameAs(fact) < 0 &&
      namesakes.every(({ precondition, deletes }) => precondition.positive.includes(fact) && !deletes.includes(fact)),
  );
}
