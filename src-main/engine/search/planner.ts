/**
 * This folder finds plans for ground tasks. `Planner` searches one task, and `solve.ts` goes all the way from a domain
 * and a problem to a plan. `strategy.ts` picks the searches from `algorithms/` and `heuristics/`, and `race.ts` runs
 * them in turns. A search that hits a limit never reports the task as unsolvable.
 */

import { finish, type Paced } from '../base/paced';
import { decimalSum } from '../pddl/decimal';
import { type GroundCondition, NO_CONDITION, type State, type Task } from '../task/task';
import { applyInPlace, stepCost } from '../task/transition';
import { ActionSet, type HeuristicFactory } from './action-set';
import { requireRisingCosts } from './cost-signs';
import { type RaceResult, racing } from './race';
import type { SearchOutcome, SearchRequest } from './space/request';
import { type Space, TaskSpace, withStepCount } from './space/space';
import { algorithmOf, entriesFor, requireOptimal } from './strategy';

export type { Algorithm, HeuristicName, SearchOutcome, SearchRequest, SearchStatistics } from './space/request';

/** The cached action sets together hold at most about this many actions and facts. */
const CACHE_SIZE = 2_000_000;
const ACTION_SET_OVERHEAD = 200;

/** Searches one task, as often as wanted. The same request always gets the same answer. */
export class Planner {
  private everything: ActionSet | undefined;
  /** The action sets, keyed by a hash of their actions. The least recently used one comes first. */
  private readonly actionSets = new Map<number, ActionSet>();
  private cached = 0;

  constructor(readonly task: Task) {}

  search(request: SearchRequest = {}): SearchOutcome {
    return finish(this.searching(request));
  }

  /** Works like `search`, but can be paused about every millisecond. Other searches may run during a pause. */
  *searching(request: SearchRequest): Paced<SearchOutcome> {
    const { task } = this;
    const { goal = task.goal, start = task.initial } = request;
    if (!goal) return unsolvableAtOnce(NO_CONDITION);
    const actionSet = this.actionSetOf(request.allowed);
    const estimator = actionSet.estimatorFor(goal);
    const unreachable = estimator.unreachable(start);
    if (unreachable) return unsolvableAtOnce(unreachable);
    if (request.optimal) {
      requireRisingCosts(task, actionSet.actions, start, request.costs);
      requireOptimal(request, () => this.isUniform(request, actionSet.actions));
    }
    const result = yield* actionSet.withBuffer((buffer) => {
      const space = new TaskSpace(task, actionSet.successors, buffer, goal, request);
      return this.run(request, space, estimator, actionSet.actions);
    });
    const { statistics } = result;
    if (result.status === 'limit') return { status: 'limit', limit: result.limit, statistics };
    if (result.status === 'solved') {
      return { status: 'solved', plan: result.plan, ...replay(task, start, result.plan, request.costs), statistics };
    }
    if (result.wasCut) return { status: 'limit', limit: 'depth', statistics };
    return { status: 'unsolvable', unreachable: NO_CONDITION, statistics };
  }

  /** Under a depth limit, a cheap long path to a state can hide a short one; then the search is done again exactly. */
  private *run(
    request: SearchRequest,
    space: Space,
    estimator: HeuristicFactory,
    actions: readonly number[],
  ): Paced<RaceResult> {
    const first = yield* racing(entriesFor(request, space, estimator), request);
    if (request.depthLimit === undefined || !algorithmOf(request).endsWith('astar')) return first;
    if (first.status === 'limit' || (first.status === 'solved' && !request.optimal)) return first;
    if (!first.reachedDepthLimit || this.isUniform(request, actions)) return first;
    const second = yield* racing(entriesFor(request, withStepCount(space), estimator), request);
    return { ...second, wasCut: first.wasCut };
  }

  private isUniform({ costs }: SearchRequest, among: readonly number[]): boolean {
    const { actions, metric } = this.task;
    const costOf = (action: number): number => (costs ? costs[action] : actions[action].cost);
    if (!costs && (metric?.potential || among.some((action) => actions[action].charges))) return false;
    return among.every((action) => costOf(action) > 0 && costOf(action) === costOf(among[0]));
  }

  private actionSetOf(allowed: Uint8Array | undefined): ActionSet {
    if (!allowed) {
      this.everything ??= new ActionSet(this.task, [...this.task.actions.keys()]);
      return this.everything;
    }
    const actions: number[] = [];
    let hash = 0;
    for (let action = 0; action < allowed.length; action++) {
      if (allowed[action] === 0) continue;
      actions.push(action);
      hash = (Math.imul(hash, 0x01000193) + action + 1) & 0x3fffffff;
    }
    const known = this.actionSets.get(hash);
    const isSame = known?.actions.length === actions.length && known.actions.every((it, at) => it === actions[at]);
    const actionSet = isSame ? known : new ActionSet(this.task, actions);
    this.forget(hash);
    while (this.cached > CACHE_SIZE) this.forget(this.actionSets.keys().next().value as number);
    this.actionSets.set(hash, actionSet);
    this.cached += this.sizeOf(actionSet);
    return actionSet;
  }

  private forget(hash: number): void {
    const actionSet = this.actionSets.get(hash);
    if (actionSet) this.cached -= this.sizeOf(actionSet);
    this.actionSets.delete(hash);
  }

  private sizeOf({ actions }: ActionSet): number {
    return ACTION_SET_OVERHEAD + 4 * actions.length + (this.task.facts.length >> 2);
  }
}

/** Runs a valid plan, and returns its end state and its cost. */
export function replay(
  task: Task,
  start: State,
  plan: readonly number[],
  costs?: ArrayLike<number>,
): { cost: number; end: State } {
  const end = start.slice();
  const before = start.slice();
  let cost = 0;
  for (const action of plan) {
    before.set(end);
    applyInPlace(task, end, action);
    cost = decimalSum(cost, costs ? costs[action] : stepCost(task, before, task.actions[action], end));
  }
  return { cost, end };
}

function unsolvableAtOnce(unreachable: GroundCondition): SearchOutcome {
  return { status: 'unsolvable', unreachable, statistics: { expanded: 0, generated: 0, states: 0 } };
}
