import type { Job } from '../../../../base/job';
import { finish, type Paced } from '../../../../base/paced';
import { callText } from '../../../../pddl/model';
import type { GroundAction } from '../../../../task/task';
import type { Revelation } from '../../site/site-simulation';
import type { AlibiFailure } from '../../site/site-turn';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { GroundTurn, History } from '../history/history';
import type { HorizonState } from '../history/past';
import { actionsInTime } from './lived/short-turn';
import type { Merging } from './passes/pass';
import { PlanScheduler } from './passes/plan-scheduler';
import type { RefinementMemo } from './passes/refinement-memo';
import { refineQueue } from './refine-queue';
import { livesAlibis } from './refiner/beats';
import { isBeyondReach } from './refiner/beyond-reach';
import { claimsOf } from './refiner/claims';
import { anchoredEdge } from './refiner/edge-anchor';
import { Refiner } from './refiner/refiner';
import type { NoRoute } from './search/alibi-search';
import { Pacer } from './search/pacer';

/** How many other alibis are tried for a coarser turn when a finer level cannot explain the first. */
const MAX_DETOURS = 48;

export type GroundAlibiFailure = AlibiFailure<GroundTurn>;

/** How one attempt goes about all levels. */
interface Approach {
  bans?: Ban[];
  mayAnchor?: boolean;
  /** The agents fill spare time, where the project lets them. */
  mayLive?: boolean;
}

export interface RefineRequest {
  level: number;
  /** Of the choices in lived alibis. */
  seed: number;
  revelations: readonly Revelation[];
  /** The observer is arriving, so the conditions on arrival count. */
  isArrival?: boolean;
  /** Keeps only the alibis up to this world time. Later turns are still looked at, so that they stay possible. */
  until?: number;
  merging?: Merging;
}

/** A finer action that the alibi of a level's waiting turn must do without. */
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

/** Gives a history's waiting turns their alibis, level by level. */
export class HistoryRefiner {
  private readonly refiners: Refiner[] = [];
  /** By level, the turns that were waiting when the latest attempt came to it. */
  private queues = new Map<number, readonly GroundTurn[]>();

  /** Whether the latest attempt has lived a turn. */
  private hasLived = false;

  constructor(
    private readonly ground: GroundedProject,
    private readonly history: History,
    private readonly job: Job,
    private readonly pacer = new Pacer(),
    private readonly memo?: RefinementMemo,
  ) {}

  /**
   * Explains everything coarser than the errand's level. On failure, the alibis before the failing turn stay. If it
   * throws, as when stopped, the history is as it was.
   */
  refine(request: RefineRequest): GroundAlibiFailure | undefined {
    return finish(this.refining(request));
  }

  *refining(request: RefineRequest): Paced<GroundAlibiFailure | undefined> {
    const takeBack = this.history.markAlibis();
    const { refinement, onFailure } = this.ground.project.settings;
    const { budget } = this.pacer;
    const mayAnchor = onFailure === 'anchor';
    // What the agents did freely may be what stands in the way, so a part of the budget is kept for doing without it.
    const kept = this.ground.links.some((_, index) => this.livesAlibisOf(index + 1)) ? refinement.budget / 2 : 0;
    budget.left = refinement.budget - kept;
    try {
      let failure = yield* this.attempt(request, { mayLive: true });
      if (!failure) return undefined;
      budget.left = Math.max(budget.left, 0) + kept;
      if (kept > 0 && (failure.proved ? failure.turn.parent && this.hasLived : true)) {
        takeBack();
        failure = yield* this.attempt(request, {});
        if (!failure) return undefined;
      }
      const detours = failure.proved ? this.bansAgainst(failure, []) : [];
      if (detours.length === 0 && !mayAnchor) return failure;
      takeBack();
      const { level } = failure.turn;
      const isHopeless = detours.length === 0 || (yield* this.pacer.step(() => this.isHopeless(request, level + 1)));
      const outcome = isHopeless ? 'impossible' : yield* this.tryDetours(request, detours, takeBack);
      if (outcome === 'found') return undefined;
      // The last attempt mostly repeats the first, which must not fail for what the detours have spent.
      budget.left = refinement.budget;
      const last = yield* this.attempt(request, { mayAnchor, mayLive: mayAnchor });
      return last && { ...last, proved: last.proved && outcome === 'impossible' };
    } catch (error) {
      takeBack();
      throw error;
    }
  }

  /** Whether no choice of alibis above it can bring the level to the latest state. Says no where it cannot tell. */
  private isHopeless({ until }: RefineRequest, level: number): boolean {
    const { history, ground } = this;
    const coarser = ground.levels.slice(0, level - 1).map(({ number }) => number);
    const steps = coarser.slice(coarser.findIndex((number) => history.waitingAt(number).length > 0));
    const { clock, refinement } = ground.project.settings;
    const onlyActionsCount = !clock && [...this.queues.values()].flat().every(({ change }) => !change);
    if (history.past.edges[level - 1].isStale) return false;
    if (until !== undefined || refinement.accuracy < 1 || !onlyActionsCount) return false;
    const refiners = steps.map((number) => this.refinerFrom(number));
    return this.pacer.budget.unlessSpent(
      () => isBeyondReach(refiners, history.stateAt(level), history.stateAt(steps[0])),
      false,
    );
  }

  /** Refines under each set of bans, and under more where that fails too. Only a success stays in the history. */
  private *tryDetours(request: RefineRequest, detours: Ban[][], takeBack: () => void): Paced<'found' | NoRoute> {
    const tried = new Set<string>();
    /** Bans that left the level they bind without an alibi, as any more would. */
    const deadEnds: Ban[][] = [];
    let isSettled = true;
    for (const bans of detours) {
      const key = bans.map(banText).sort().join();
      if (tried.has(key) || deadEnds.some((deadEnd) => includesAll(bans, deadEnd))) continue;
      if (tried.size === MAX_DETOURS || this.pacer.budget.left < 0) return 'undecided';
      tried.add(key);
      const failure = yield* this.attempt(request, { bans });
      if (!failure) return 'found';
      const further = failure.proved ? this.bansAgainst(failure, bans) : [];
      if (failure.proved && !failure.turn.parent) deadEnds.push(bans);
      isSettled &&= failure.proved;
      detours.push(...further);
      takeBack();
    }
    return isSettled ? 'impossible' : 'undecided';
  }

  private *attempt(
    request: RefineRequest,
    { bans = [], mayAnchor = false, mayLive = false }: Approach,
  ): Paced<GroundAlibiFailure | undefined> {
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
        mayAnchor,
        livedAfter: isLived ? (request.merging?.until ?? Number.NEGATIVE_INFINITY) : Number.POSITIVE_INFINITY,
        seed: request.seed,
        merging: request.merging,
        memo: this.memo,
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
        return { turn: entries[failure.claim], proved: failure.proved, obstacles: failure.obstacles };
      }
    }
    return undefined;
  }

  /** Anchors the level that is finer than `level`. */
  private anchorToHorizon(level: number): boolean {
    const [coarse, stale] = this.history.past.edges.slice(level - 1);
    const find = (): HorizonState | undefined => anchoredEdge(this.refinerFrom(level), coarse, stale);
    const edge = this.memo ? this.memo.anchor(coarse, stale, find) : find();
    if (edge) this.history.anchorEdge(level + 1, edge);
    return edge !== undefined;
  }

  private unanchored(level: number): GroundAlibiFailure {
    const { history, ground } = this;
    const waiting = ground.levels.slice(0, level).findLast(({ number }) => history.waitingAt(number).length > 0);
    const reason = `has no state at level ${level + 1} that could be found (see "horizon")`;
    const turn = waiting ? history.waitingAt(waiting.number)[0] : history.roots[0];
    return { turn, proved: false, obstacles: [{ fact: 'the end of the forgotten time', reason }] };
  }

  /**
   * Where the failing turn was itself just invented, and so is unseen: each way to invent it differently, or the
   * turns that led to it in the same alibi.
   */
  private bansAgainst({ turn }: GroundAlibiFailure, earlier: Ban[]): Ban[][] {
    const level = turn.level - 1;
    const claim = turn.parent ? (this.queues.get(level)?.indexOf(turn.parent) ?? -1) : -1;
    if (claim < 0) return [];
    const standing = earlier.filter((ban) => ban.level <= level);
    const siblings = turn.parent?.alibi?.turns ?? [];
    const suspects = siblings.slice(0, siblings.indexOf(turn) + 1).reverse();
    return suspects.flatMap(({ actions }) => actions).map((action) => [...standing, { level, claim, action }]);
  }

  livesAlibisOf(level: number): boolean {
    const link = this.ground.links.at(level - 1);
    return link !== undefined && livesAlibis(link, this.ground.project);
  }

  /** Of the actions chosen for a turn that is cut short, those that the finer level has time for, where that is known. */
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
