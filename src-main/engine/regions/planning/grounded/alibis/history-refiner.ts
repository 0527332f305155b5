/**
 * This folder makes alibis, and `HistoryRefiner` is its entry. An alibi is made in four steps:
 *
 * - `refiner/claims.ts` turns each waiting coarse entry into a *claim*: the state that the finer level must reach, and
 *   the events that it must contain.
 * - `refine-queue.ts` goes through the claims in order. For each it asks `refiner/turn-explainer.ts` for a plan of
 *   finer actions, which comes from a search among a few agents (`separate/`) or among all (`search/`).
 * - `passes/plan-scheduler.ts` cuts the plan into finer turns, and checks that it still works with rules and the clock.
 * - `History.explain` stores the turns as the alibi.
 *
 * If a coarse turn has room for many finer ones, `refine-queue.ts` first tries to live it (`lived/`). That simulates
 * the finer level forwards, so that the agents fill their spare time. It keeps a plan for the claim all along, and
 * schedules each finer turn as it goes.
 */

import type { Job } from '../../../../base/job';
import { finish, type Paced } from '../../../../base/paced';
import { callText } from '../../../../pddl/model';
import type { GroundAction } from '../../../../task/task';
import type { Revelation } from '../../site/site-simulation';
import type { AlibiFailure } from '../../site/site-turn';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { GroundTurn, History } from '../history/history';
import type { HorizonState } from '../history/past';
import type { GroundFormula } from '../level/formula';
import { actionsInTime } from './lived/short-turn';
import type { Merging } from './passes/pass';
import { PlanScheduler } from './passes/plan-scheduler';
import type { RefinementMemo } from './passes/refinement-memo';
import { type FailedSearch, refineQueue } from './refine-queue';
import { livesAlibis } from './refiner/beats';
import { isBeyondReach, waypointsAround } from './refiner/beyond-reach';
import { claimsOf } from './refiner/claims';
import { anchoredEdge } from './refiner/edge-anchor';
import { Refiner } from './refiner/refiner';
import { Pacer } from './search/pacer';

/** The most alternative alibis that are tried for a coarse turn when a finer level cannot explain the first one. */
const MAX_DETOURS = 48;

export type GroundAlibiFailure = AlibiFailure<GroundTurn>;

/** The end of an attempt that failed. Whether it proves anything is settled only after the last attempt. */
type Setback = Omit<GroundAlibiFailure, 'proved'> & FailedSearch;

/** Conditions that the alibi of one waiting turn should meet in order. `claim` is its index in its level's queue. */
interface Route {
  level: number;
  claim: number;
  waypoints: GroundFormula[];
}

/** The options of one attempt at explaining all levels. */
interface Approach {
  bans?: Ban[];
  routes?: Route[];
  mayAnchor?: boolean;
  /** If true, the agents fill their spare time, provided that the project asks for lived alibis. */
  mayLive?: boolean;
}

/** Asks for the alibis that `level` needs in order to be up to date. */
export interface RefineRequest {
  level: number;
  /** The seed of the agents' choices in lived alibis. */
  seed: number;
  revelations: readonly Revelation[];
  /** True if the observer is arriving, so that the project's conditions on arrival must hold at the end. */
  isArrival?: boolean;
  /** Only the alibis up to this world time are kept. Later turns are still examined, so that they remain possible. */
  until?: number;
  merging?: Merging;
}

/**
 * A finer action that the alibi of one waiting turn must not use. `claim` is that turn's index in its level's queue.
 */
interface Ban {
  level: number;
  claim: number;
  action: GroundAction;
}

function banText({ level, claim, action }: Ban): string {
  return `${level} ${claim} ${callText(action)}`;
}

function includesAll(bans: readonly Ban[], others: readonly Ban[]): boolean {
  const texts = new Set(bans.map(banText));
  return others.every((ban) => texts.has(banText(ban)));
}

/** Finds alibis for a history's waiting turns, one level after another, starting with the coarsest. */
export class HistoryRefiner {
  private readonly refiners: Refiner[] = [];
  /** For each level, the turns that were waiting when the latest attempt reached it. */
  private queues = new Map<number, readonly GroundTurn[]>();

  /** True if the latest attempt made a lived alibi. */
  private hasLived = false;

  constructor(
    private readonly ground: GroundedProject,
    private readonly history: History,
    private readonly job: Job,
    private readonly pacer = new Pacer(),
    private readonly memo?: RefinementMemo,
  ) {}

  /**
   * Explains every entry that is coarser than the requested level. On failure, the alibis before the failing turn are
   * kept. If this throws, for instance because the job was stopped, the history is left as it was.
   */
  refine(request: RefineRequest): GroundAlibiFailure | undefined {
    return finish(this.refining(request));
  }

  *refining(request: RefineRequest): Paced<GroundAlibiFailure | undefined> {
    const takeBack = this.history.markAlibis();
    const { refinement, onFailure } = this.ground.project.settings;
    const { budget } = this.pacer;
    const mayAnchor = onFailure === 'anchor';
    // The agents' free choices may be what blocks a later alibi, so half the budget is saved for an attempt without
    // them.
    const kept = this.ground.links.some((_, index) => this.livesAlibisOf(index + 1)) ? refinement.budget / 2 : 0;
    budget.left = refinement.budget - kept;
    try {
      let failure = yield* this.attempt(request, { mayLive: true });
      if (!failure) return undefined;
      budget.left = Math.max(budget.left, 0) + kept;
      if (kept > 0 && (failure.isExhausted ? failure.turn.parent && this.hasLived : true)) {
        takeBack();
        failure = yield* this.attempt(request, {});
        if (!failure) return undefined;
      }
      const mayReplace = (failure.isExhausted || budget.left > 0) && this.claimOfParent(failure.turn) >= 0;
      if (!mayReplace && !mayAnchor) return yield* this.verdictOn(failure, false);
      const detours = failure.isExhausted ? this.bansAgainst(failure, []) : [];
      takeBack();
      const { level } = failure.turn;
      const isHopeless = mayReplace && (yield* this.pacer.step(() => this.isHopeless(request, level + 1)));
      if (mayReplace && !isHopeless) {
        if (yield* this.tryDetours(request, detours, takeBack)) return undefined;
        budget.left = Math.max(budget.left, refinement.budget / 2);
        if (yield* this.tryRoutes(request, takeBack)) return undefined;
      }
      // The last attempt mostly repeats the first. It gets a fresh budget, so that the detours cannot make it fail.
      budget.left = refinement.budget;
      const last = yield* this.attempt(request, { mayAnchor, mayLive: mayAnchor });
      return last && (yield* this.verdictOn(last, isHopeless));
    } catch (error) {
      takeBack();
      throw error;
    }
  }

  /**
   * Settles whether a failure is proved. A turn of an alibi that was just made proves nothing by itself, since another
   * alibi might not have that turn.
   */
  private *verdictOn({ turn, obstacles, proves }: Setback, isHopeless: boolean): Paced<GroundAlibiFailure> {
    const { pacer } = this;
    const isSettled = this.claimOfParent(turn) < 0;
    const proved = isHopeless || (isSettled && (yield* pacer.step(() => pacer.budget.unlessSpent(proves, false))));
    return { turn, proved, obstacles };
  }

  /** Tells whether `level` provably cannot reach the latest state, whichever alibis the coarser levels get. */
  private isHopeless({ until }: RefineRequest, level: number): boolean {
    const { history, ground } = this;
    const coarser = ground.levels.slice(0, level - 1).map(({ number }) => number);
    const steps = coarser.slice(coarser.findIndex((number) => history.waitingAt(number).length > 0));
    const { refinement } = ground.project.settings;
    const waiting = steps.flatMap((number) => history.waitingAt(number));
    const isDirected = waiting.some(({ change }) => change && change.kind !== 'rule' && change.kind !== 'fade');
    if (history.past.edges[level - 1].isStale) return false;
    if (until !== undefined || refinement.accuracy < 1 || isDirected) return false;
    const refiners = steps.map((number) => this.refinerFrom(number));
    const since = waiting.reduce((first, { start }) => Math.min(first, start), history.time);
    const [start, goal] = [history.levelStateAt(level), history.stateAt(steps[0])];
    return this.pacer.budget.unlessSpent(
      () => isBeyondReach(refiners, ground.upkeeps[level - 1], start, goal, [since, history.time]),
      false,
    );
  }

  /** Retries with each set of bans, and adds more bans where that fails too. Only a success stays in the history. */
  private *tryDetours(request: RefineRequest, detours: Ban[][], takeBack: () => void): Paced<boolean> {
    const tried = new Set<string>();
    /** Sets of bans that left the banned level itself without an alibi. Adding more bans to them cannot help. */
    const deadEnds: Ban[][] = [];
    for (const bans of detours) {
      const key = bans.map(banText).sort().join();
      if (tried.has(key) || deadEnds.some((deadEnd) => includesAll(bans, deadEnd))) continue;
      if (tried.size === MAX_DETOURS || this.pacer.budget.left < 0) return false;
      tried.add(key);
      const failure = yield* this.attempt(request, { bans });
      if (!failure) return true;
      const further = failure.isExhausted ? this.bansAgainst(failure, bans) : [];
      if (failure.isExhausted && !failure.turn.parent) deadEnds.push(bans);
      detours.push(...further);
      takeBack();
    }
    return false;
  }

  /**
   * Lets the finer level show the way: the alibi that holds the failing turn is made again, along a plan of that level.
   * Unlike a ban, this can add actions to the alibi. Only a success stays in the history.
   */
  private *tryRoutes(request: RefineRequest, takeBack: () => void): Paced<boolean> {
    const { pacer, history } = this;
    const routes: Route[] = [];
    while (routes.length < MAX_DETOURS) {
      const failure = yield* this.attempt(request, { routes });
      if (!failure) return true;
      const { turn } = failure;
      const [level, claim] = [turn.level - 1, this.claimOfParent(turn)];
      const isNew = claim >= 0 && !routes.some((route) => route.level === level && route.claim === claim);
      const find = (): GroundFormula[] | undefined =>
        waypointsAround([this.refinerFrom(level), this.refinerFrom(turn.level)], turn, history.stateAt(turn.level + 1));
      const waypoints = isNew && (yield* pacer.step(() => pacer.budget.unlessSpent(find, undefined)));
      takeBack();
      if (!waypoints) break;
      routes.push({ level, claim, waypoints });
    }
    return false;
  }

  private *attempt(
    request: RefineRequest,
    { bans = [], routes = [], mayAnchor = false, mayLive = false }: Approach,
  ): Paced<Setback | undefined> {
    const { until = Number.POSITIVE_INFINITY } = request;
    const isWanted = ({ start, end }: GroundTurn): boolean => start < until || end <= until;
    this.queues = new Map();
    this.hasLived = false;
    for (let level = 1; level < request.level; level++) {
      const entries = this.history.waitingAt(level);
      const isStale = this.history.past.edges[level].isStale;
      if (isStale && !(yield* this.pacer.step(() => this.anchorToHorizon(level)))) return this.unanchored(level);
      if (entries.length === 0 || !isWanted(entries[0])) continue;
      this.queues.set(level, entries);
      const refiner = this.refinerFrom(level);
      const banned = new Map<number, Set<GroundAction>>();
      for (const ban of bans.filter((each) => each.level === level)) {
        banned.set(ban.claim, (banned.get(ban.claim) ?? new Set<GroundAction>()).add(ban.action));
      }
      const isLived = mayLive && refiner.livesAlibis;
      const { explanations, failure } = yield* refineQueue(refiner, {
        entries,
        claims: claimsOf(refiner, entries, request.revelations, request.isArrival ?? false),
        levelState: this.history.levelStateAt(level + 1),
        scheduler: new PlanScheduler(refiner, this.ground.upkeeps[level], entries),
        banned,
        waypoints: new Map(routes.filter((each) => each.level === level).map((each) => [each.claim, each.waypoints])),
        mayAnchor,
        livedAfter: isLived ? (request.merging?.until ?? Number.NEGATIVE_INFINITY) : Number.POSITIVE_INFINITY,
        seed: request.seed,
        merging: request.merging,
        memo: routes.length === 0 ? this.memo : undefined,
      });
      this.hasLived ||= isLived && explanations.length > 0;
      const alibis = explanations
        .filter(({ first }) => isWanted(entries[first]))
        .map(({ first, last, turns, contradictions, overrun }) => ({
          covers: last - first + 1,
          turns,
          contradictions,
          overrun,
        }));
      this.history.explain(level, alibis);
      if (failure && isWanted(entries[failure.claim])) {
        return { ...failure, turn: entries[failure.claim] };
      }
    }
    return undefined;
  }

  /** Gives the next finer level after `level` a state at the horizon. Returns false if none is found. */
  private anchorToHorizon(level: number): boolean {
    const [coarse, stale] = this.history.past.edges.slice(level - 1);
    const find = (): HorizonState | undefined => anchoredEdge(this.refinerFrom(level), coarse, stale);
    const edge = this.memo ? this.memo.anchor(coarse, stale, find) : find();
    if (edge) this.history.anchorEdge(level + 1, edge);
    return edge !== undefined;
  }

  private unanchored(level: number): Setback {
    const { history, ground } = this;
    const waiting = ground.levels.slice(0, level).findLast(({ number }) => history.waitingAt(number).length > 0);
    const reason = `has no state at level ${level + 1} that could be found (see "horizon")`;
    const turn = waiting ? history.waitingAt(waiting.number)[0] : history.roots[0];
    return {
      turn,
      isExhausted: false,
      proves: () => false,
      obstacles: [{ fact: 'the end of the forgotten time', reason }],
    };
  }

  /**
   * Lists the sets of bans to try after a failure. If the failing turn belongs to an alibi that was just made, nobody
   * has seen it and it may be replaced. Each set bans one action of that turn, or of an earlier turn of the same alibi.
   */
  private bansAgainst({ turn }: Setback, earlier: Ban[]): Ban[][] {
    const [level, claim] = [turn.level - 1, this.claimOfParent(turn)];
    if (claim < 0) return [];
    const standing = earlier.filter((ban) => ban.level <= level);
    const siblings = turn.parent?.alibi?.turns ?? [];
    const suspects = siblings.slice(0, siblings.indexOf(turn) + 1).reverse();
    return suspects.flatMap(({ actions }) => actions).map((action) => [...standing, { level, claim, action }]);
  }

  /** Returns the place of a turn's parent in the queue of the latest attempt, or -1 if its alibi is an older one. */
  private claimOfParent({ parent }: GroundTurn): number {
    return parent ? (this.queues.get(parent.level)?.indexOf(parent) ?? -1) : -1;
  }

  livesAlibisOf(level: number): boolean {
    const link = this.ground.links.at(level - 1);
    return link !== undefined && livesAlibis(link, this.ground.project);
  }

  /** Filters the actions chosen for a short turn down to those that the finer level has time for, if that is known. */
  actionsInTime(level: number, end: number, chosen: GroundAction[], forced: readonly GroundAction[]): GroundAction[] {
    const { history, ground } = this;
    if (chosen.length === 0 || history.isBehind(level + 1)) return chosen;
    const before = ground.lives[level - 1].atTime(history.stateAt(level), history.time);
    const turn = { start: history.time, end, before, levelState: history.levelStateAt(level + 1) };
    return actionsInTime(this.refinerFrom(level), turn, chosen, forced);
  }

  refinerFrom(level: number): Refiner {
    this.refiners[level] ??= new Refiner(this.ground.links[level - 1], this.ground.project, this.job, this.pacer);
    return this.refiners[level];
  }
}
