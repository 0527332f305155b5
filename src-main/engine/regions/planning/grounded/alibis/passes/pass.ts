import type { GroundAction, State } from '../../../../../task/task';
import type { Contradiction, RefinementFailure } from '../../../site/views';
import type { GroundTurn } from '../../history/history';
import type { LevelState } from '../../history/level-state';
import type { GroundFormula } from '../../level/formula';
import type { Refiner } from '../refiner/refiner';
import { NARROW_EFFORT, type NoRoute, type SearchScope } from '../search/alibi-search';
import { ACTIONS_PER_SLICE } from '../search/budget';
import { ANYWHERE, type Claim, type Leg } from '../search/leg';
import { withPossibleWaits } from '../search/possible-waits';
import { rulesOut } from '../search/rule-out';
import type { PlanPiece, PlanScheduler, ScheduledAlibi } from './plan-scheduler';
import type { RefinementMemo } from './refinement-memo';

/** Lets old turns share an alibi: those that end by `until`, at most `together` of them at a time. */
export interface Merging {
  until: number;
  together: number;
}

/**
 * Returns the last entry that may share an alibi with `first`. An entry that was kept, told, seen or revealed may not.
 */
export function lastOfGroup(
  { project, link }: Refiner,
  { entries, claims, merging }: RefinementQueue,
  first: number,
): number {
  if (!merging) return first;
  const { keep, controlled } = project.settings;
  const mayShare = (index: number): boolean => {
    const { change, end, told, parent } = entries[index];
    const { isSeen, isWitnessed, alsoHolds, events } = claims[index];
    if (change || end > merging.until || parent !== entries[first].parent) return false;
    if (isSeen || isWitnessed || alsoHolds !== true || told?.length) return false;
    return !events.some(({ coarse }) => keep.includes(coarse.name) || controlled.includes(link.coarse.agentOf(coarse)));
  };
  const limit = Math.min(first + merging.together, entries.length);
  let end = first;
  while (end < limit && mayShare(end)) end++;
  return Math.max(end - 1, first);
}

/** The share of the state limit for a quick proof that no alibi exists. */
const PROOF_EFFORT = 0.005;

/** The waiting entries of one level, with their claims on the next finer level and the options for explaining them. */
export interface RefinementQueue {
  entries: readonly GroundTurn[];
  claims: readonly Claim[];
  /** The state of the finer level before the first entry. */
  levelState: LevelState;
  scheduler: PlanScheduler;
  /** For the index of a claim, the finer actions that its alibi must not use. */
  banned: ReadonlyMap<number, ReadonlySet<GroundAction>>;
  /** For the index of a claim, conditions that its alibi should meet one after another. */
  waypoints: ReadonlyMap<number, readonly GroundFormula[]>;
  mayAnchor: boolean;
  /** The turns that end after this world time get lived alibis. */
  livedAfter: number;
  /** The seed of the agents' choices in lived alibis. */
  seed: number;
  merging?: Merging;
  memo?: RefinementMemo;
}

/** The alibi of the claims from `first` to `last`. */
export interface Explanation extends ScheduledAlibi {
  first: number;
  last: number;
  contradictions: Contradiction[];
}

export type ClaimRange = [first: number, last: number];

/** The state of one pass over a queue. It holds the explanations so far, and can search on from any one of them. */
export class RefinementPass {
  protected readonly claims: readonly Claim[];
  protected readonly done: Explanation[] = [];
  protected undecided = 0;
  /** Why a plan that was found for the current claim could not be scheduled. */
  protected schedulingObstacles: RefinementFailure['obstacles'] = [];

  constructor(
    protected readonly refiner: Refiner,
    protected readonly queue: RefinementQueue,
  ) {
    this.claims = queue.claims;
  }

  /** Tells whether a quick search proves that no alibi leads from the first `kept` explanations to the claim. */
  protected isHopeless(kept: number, claim: number): boolean {
    if (this.demandsAreRuledOut(kept, claim)) return true;
    const state = this.stateBefore(kept);
    const span: ClaimRange = [this.nextClaim(kept), claim];
    const legs = this.legsOf(span).map(({ leg }) => leg);
    return this.refiner.search.find(state, legs, { ...this.scope(state, span), effort: PROOF_EFFORT }) === 'impossible';
  }

  /**
   * Tells whether a claim that no search could explain after the first `kept` explanations stays impossible whatever
   * rules, fades and the clock do in the meantime.
   */
  protected isHopelessWithWaiting(kept: number, failing: number): boolean {
    const { explainer, rules, search } = this.refiner;
    const { entries, scheduler } = this.queue;
    const [first, state] = [this.nextClaim(kept), this.stateBefore(kept)];
    const scope = withPossibleWaits(
      { ...this.scope(state, [first, failing]), effort: NARROW_EFFORT },
      rules.fineLife,
      scheduler.upkeep,
      this.levelStateAfter(kept),
      [entries[first].start, entries[failing].end],
    );
    if (!scope) return false;
    if (scope.waits.length === 0 || this.demandsAreRuledOut(kept, failing, scope.waits)) return true;
    // The waits stand for the rules and fades that the coarser level reported, since a lived alibi has them earlier.
    const isUpkeep = (index: number): boolean => ['rule', 'fade'].includes(entries.at(index)?.change?.kind ?? '');
    const loosened = (claim: Claim): Leg => ({ ...claim, target: explainer.alsoHolding(ANYWHERE, claim) });
    const earlier = this.legsOf([first, failing])
      .filter(({ through }) => through < failing && !isUpkeep(through))
      .map(({ through, leg }) => (isUpkeep(through + 1) ? loosened(this.claims[through]) : leg));
    let last = failing;
    while (isUpkeep(last + 1)) last++;
    return [...new Set([failing, last])].every((index) => {
      const leg = explainer.legOf({ ...this.claims[failing], after: this.claims[index].after });
      return search.find(state, [...earlier, leg], scope) === 'impossible';
    });
  }

  /** Tells whether the revelations or the conditions on arrival are impossible, whatever the coarser level reported. */
  protected demandsAreRuledOut(kept: number, last: number, waits: readonly GroundAction[] = []): boolean {
    const { explainer, link, rules, job } = this.refiner;
    const claims = this.claims.slice(this.nextClaim(kept), last + 1);
    if (claims.every(({ alsoHolds }) => alsoHolds === true)) return false;
    const legs = claims.map((claim) => ({ ...claim, target: explainer.alsoHolding(ANYWHERE, claim) }));
    const reported = new Set(claims.flatMap(({ events }) => events.flatMap(({ actions }) => actions)));
    const usable = link.fine.task.actions.filter((action) => reported.has(action) || !rules.isReserved(action));
    this.refiner.pacer.budget.spend(usable.length / ACTIONS_PER_SLICE);
    return rulesOut(link.fine.task, [...usable, ...waits], this.stateBefore(kept), legs, job);
  }

  /**
   * Runs one search for an alibi of each span, after the first `kept` explanations. Returns as many as can be
   * scheduled.
   */
  protected findSpans(kept: number, spans: ClaimRange[], effort: number): Explanation[] | NoRoute {
    const state = this.stateBefore(kept);
    const legsBySpan = spans.map((span) => this.legsOf(span));
    const scope = { ...this.scope(state, [spans[0][0], spans[spans.length - 1][1]]), effort };
    const route = this.refiner.search.find(
      state,
      legsBySpan.flat().map(({ leg }) => leg),
      scope,
    );
    if (route === 'undecided') this.undecided++;
    if (typeof route === 'string') return route;
    const plans = [...route.plans];
    const explanations: Explanation[] = [];
    for (const [index, span] of spans.entries()) {
      const pieces = legsBySpan[index].map(({ through, leg }) => ({
        through,
        plan: plans.shift() ?? [],
        accepts: leg.target.accepts,
      }));
      const explanation = this.scheduleAlibi(
        explanations.at(-1)?.levelState ?? this.levelStateAfter(kept),
        span,
        pieces,
      );
      if (!explanation) break;
      explanations.push(explanation);
    }
    return explanations.length > 0 ? explanations : 'undecided';
  }

  /** Schedules a plan as an alibi. If that fails, the claim counts as undecided, since another plan might work. */
  protected scheduleAlibi(
    levelState: LevelState,
    [first, last]: ClaimRange,
    pieces: PlanPiece[],
  ): Explanation | undefined {
    const { link, project } = this.refiner;
    const { scheduler, entries } = this.queue;
    const scheduled = scheduler.schedule(
      levelState,
      first,
      pieces,
      this.scope(levelState.state, [first, last]).prohibitions,
    );
    if (scheduled && (scheduled.overrun === 0 || project.settings.onOverrun === 'show')) {
      const contradictions = link.projector.contradictions(scheduled.levelState.state, this.claims[last].after);
      return {
        turns: scheduled.turns,
        levelState: scheduler.stillBusy(scheduled.levelState, entries.slice(first, last + 1)),
        overrun: scheduled.overrun,
        first,
        last,
        contradictions,
      };
    }
    this.undecided++;
    const { length } = pieces.flatMap(({ plan }) => plan);
    const fact = `the alibi that was found, of ${length} ${length === 1 ? 'action' : 'actions'},`;
    const reason = scheduled
      ? `takes ${scheduled.overrun} s more than its turn had (see "onOverrun")`
      : 'is upset by a rule, a lifetime or the time of day';
    if (this.schedulingObstacles.length === 0) this.schedulingObstacles = [{ fact, reason }];
    return undefined;
  }

  /**
   * Lists the legs of one alibi for a span of claims. On the way it must agree only with the turns that were seen, but
   * it keeps every event, effect and condition.
   */
  private legsOf([first, last]: ClaimRange): { through: number; leg: Leg }[] {
    const { explainer } = this.refiner;
    const legs: { through: number; leg: Leg }[] = [];
    for (let through = first; through < last; through++) {
      const claim = this.claims[through];
      const isBinding = claim.events.length > 0 || claim.effect || claim.instant || claim.isWitnessed;
      if (claim.isSeen) legs.push({ through, leg: explainer.legOf(claim) });
      else if (isBinding || this.claims[through + 1].instant) {
        legs.push({ through, leg: { ...claim, target: explainer.alsoHolding(ANYWHERE, claim) } });
      }
    }
    return [...legs, { through: last, leg: explainer.legOf(this.claims[last]) }];
  }

  protected scope(state: State, [first, last]: ClaimRange): SearchScope {
    const entries = this.queue.entries.slice(first, last + 1);
    const bans = [...this.queue.banned].filter(([claim]) => claim >= first && claim <= last);
    return {
      prohibitions: this.refiner.rules.prohibitionsFrom(
        state,
        entries.map(({ after }) => after),
      ),
      banned: new Set(bans.flatMap(([, actions]) => [...actions])),
      absent: entries.every(({ absent }) => absent === entries[0].absent)
        ? entries[0].absent
        : new Set([...entries[0].absent].filter((agent) => entries.every(({ absent }) => absent.has(agent)))),
      bystanders: this.refiner.rules.bystandersOf(entries),
    };
  }

  protected nextClaim(explanations: number): number {
    return explanations === 0 ? 0 : this.done[explanations - 1].last + 1;
  }

  protected levelStateAfter(explanations: number): LevelState {
    return explanations === 0 ? this.queue.levelState : this.done[explanations - 1].levelState;
  }

  /** Returns the finer state after that many explanations, with the clock set to the start of the next claim. */
  protected stateBefore(explanations: number): State {
    const { start } = this.queue.entries[this.nextClaim(explanations)];
    return this.refiner.rules.fineLife.atTime(this.levelStateAfter(explanations).state, start);
  }

  protected replaceFrom(from: number, explanations: Explanation[]): true {
    this.done.splice(from, this.done.length, ...explanations);
    return true;
  }
}
