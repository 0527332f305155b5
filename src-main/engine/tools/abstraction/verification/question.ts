import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { NoRoute, SearchScope } from '../../../regions/planning/grounded/alibis/search/alibi-search';
import type { Claim } from '../../../regions/planning/grounded/alibis/search/leg';
import { membersOf } from '../../../regions/planning/grounded/level/joint-action';
import type { GroundAction, State } from '../../../task/task';
import { applied } from '../../../task/transition';

/** What a run asks of the finer level after a coarse turn of one action, which may be a joint one. */
export function questionOf(
  refiner: Refiner,
  start: State,
  action: GroundAction,
  before = refiner.link.projector.project(start),
): { claim: Claim; scope: SearchScope } {
  const { link, rules } = refiner;
  const actions = membersOf(action);
  const after = applied(link.coarse.task, before, action);
  return {
    claim: { actions, before, after, events: rules.eventsIn(actions), alsoHolds: true },
    scope: scopeOf(refiner, start, { actions, before, after }),
  };
}

/** What the alibi of a turn must keep clear of. That depends on the state, so an alibi from another may break it. */
export function scopeOf(
  { rules }: Refiner,
  start: State,
  turn: Pick<Claim, 'actions' | 'before' | 'after'>,
): SearchScope {
  return { prohibitions: rules.prohibitionsFrom(start, [turn.after]), bystanders: rules.bystandersOf([turn]) };
}

/**
 * The steps of the action's alibi, found as in a run. `effort` is the share of the search's state limit. `before` is
 * the coarse state, which by default is the projection of `start`.
 */
export function alibiOf(
  refiner: Refiner,
  start: State,
  action: GroundAction,
  effort = 1,
  before?: State,
): GroundAction[] | NoRoute {
  const { claim, scope } = questionOf(refiner, start, action, before);
  const route = refiner.explainer.explain(start, claim, { ...scope, effort });
  return typeof route === 'string' ? route : route.plans[0];
}
