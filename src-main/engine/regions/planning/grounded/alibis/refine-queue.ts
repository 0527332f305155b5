import { throwIfStopped } from '../../../../base/job';
import type { Paced } from '../../../../base/paced';
import type { GroundAction, State } from '../../../../task/task';
import type { RefinementFailure } from '../../site/views';
import { junction } from '../level/formula';
import { LivingPass } from './lived/living-pass';
import type { ClaimRange, Explanation, RefinementQueue } from './passes/pass';
import { lastOfGroup } from './passes/pass';
import { nearestAlibi } from './refiner/near-alibi';
import { obstaclesTo, whereStuck } from './refiner/obstacles';
import type { Refiner } from './refiner/refiner';
import { anchoredState } from './search/anchor';
import { OutOfBudget } from './search/budget';
import { ANYWHERE } from './search/leg';

/** The share of the state limit that each search gets when many are tried. */
const TRIAL_EFFORT = 0.05;
/** After this many searches have ended undecided, only the widest merge is tried, with the full state limit. */
const PATIENCE = 3;

const WAITS_TOO_LONG = {
  fact: 'the alibi that was found',
  reason: 'has to wait for a rule, a lifetime or the time of day, and its turn is over first',
};

export interface Refinement {
  /** The alibis in order, from the first claim up to the one that failed. */
  explanations: Explanation[];
  failure?: { claim: number } & Pick<RefinementFailure, 'obstacles'> & FailedSearch;
}

export interface FailedSearch {
  /** True if no search ended at a limit. That proves nothing yet, since most searches do not wait. */
  isExhausted: boolean;
  /** Tells whether no alibi exists for these entries. It searches, so it must be called within a step of the pacer. */
  proves(): boolean;
}

/** Finds alibis for the entries of a queue, oldest first. It does not change the history. */
export function refineQueue(refiner: Refiner, queue: RefinementQueue): Paced<Refinement> {
  return new QueueRefinement(refiner, queue).run();
}

/**
 * Explains the claims one by one. When a claim has no alibi of its own, it tries these fallbacks in order: accept a
 * near alibi, replace the alibis of earlier turns, explain the turn together with its neighbours, and anchor.
 */
class QueueRefinement extends LivingPass {
  /** The replacements of earlier alibis that were tried. Each is tried only once, so that the pass ends. */
  private readonly tried = new Set<string>();
  /** The part of `tried` that belongs to the current claim. A step that the pacer restarts must try these again. */
  private trying: string[] = [];
  /** Explaining old turns together has failed up to this claim, so they are explained one by one. */
  private apartUntil = -1;

  *run(): Paced<Refinement> {
    const { job, link } = this.refiner;
    const label = `Finding alibis at level ${link.fine.number}`;
    for (let next = 0; next < this.claims.length; next = this.nextClaim(this.done.length)) {
      job.report({ label, fraction: next / this.claims.length });
      throwIfStopped(job);
      const failure = yield* this.withinBudget(next);
      if (failure) return { explanations: this.done, failure };
    }
    return { explanations: this.done };
  }

  /**
   * Explains the next claim. Once the budget is spent, a turn that needs a search among all agents fails or is
   * anchored.
   */
  private *withinBudget(next: number): Paced<Refinement['failure']> {
    const { pacer } = this.refiner;
    // No search can be held to a turn that the project's own actions no longer give, or that had no actions.
    const { isOutdated, isAnchor, change } = this.queue.entries[next];
    const anchor = isOutdated || (isAnchor && !change) ? this.anchored(next) : undefined;
    if (anchor && this.replaceFrom(this.done.length, [anchor])) return undefined;
    try {
      if ((yield* pacer.step(() => this.together(next))) || (yield* this.lived(next))) return undefined;
      this.trying = [];
      const failure = yield* pacer.step(() => this.explain(next));
      if (!failure) yield* this.liveAround(next);
      return failure;
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      if (this.anchor(next)) return undefined;
      const state = this.stateBefore(this.done.length);
      const scope = this.scope(state, [next, next]);
      const obstacles = yield* pacer.step(() => whereStuck(this.refiner, state, this.claims[next], scope));
      return { claim: next, isExhausted: false, proves: () => false, obstacles };
    }
  }

  private explain(next: number): Refinement['failure'] {
    for (const attempt of this.trying.splice(0)) this.tried.delete(attempt);
    this.undecided = this.waitsInVain ? 1 : 0;
    this.schedulingObstacles = this.waitsInVain === 'unscheduled' ? [WAITS_TOO_LONG] : [];
    if (
      this.recalled([next, next], () => this.alone(next)) ||
      this.near(next) ||
      this.undo(next) ||
      this.merge(next) ||
      this.anchor(next)
    )
      return undefined;
    const state = this.stateBefore(this.done.length);
    const [claim, scope] = [this.claims[next], this.scope(state, [next, next])];
    const { refiner } = this;
    const obstacles =
      this.schedulingObstacles.length > 0
        ? this.schedulingObstacles
        : (refiner.pacer.budget.unlessSpent(() => obstaclesTo(refiner, state, claim, scope), undefined) ??
          whereStuck(refiner, state, claim, scope));
    const isExhausted = this.undecided === 0;
    const proves = (): boolean => isExhausted && this.isHopelessWithWaiting(this.undoFloor(), next);
    return { claim: next, isExhausted, proves, obstacles };
  }

  /** Tries to find one alibi for a whole group of old turns. */
  private together(first: number): boolean {
    const { explainer } = this.refiner;
    const last = first > this.apartUntil ? lastOfGroup(this.refiner, this.queue, first) : first;
    if (last === first) return false;
    const isFound = this.recalled([first, last], () => {
      const state = this.stateBefore(this.done.length);
      const plan = explainer.separately(state, this.claims.slice(first, last + 1), this.scope(state, [first, last]));
      const accepts = explainer.legOf(this.claims[last]).target.accepts;
      return (
        plan &&
        this.scheduleAlibi(this.levelStateAfter(this.done.length), [first, last], [{ through: last, plan, accepts }])
      );
    });
    if (!isFound) this.apartUntil = last;
    return isFound;
  }

  /** Adds the next explanation. It comes from the memo if an earlier refinement found it, and otherwise from `find`. */
  private recalled([first, last]: ClaimRange, find: () => Explanation | undefined): boolean {
    const { memo, entries, banned } = this.queue;
    const levelState = this.levelStateAfter(this.done.length);
    const [span, claims] = [entries.slice(first, last + 1), this.claims.slice(first, last + 1)];
    const memory =
      banned.size === 0
        ? memo?.about<Explanation>(levelState, span, claims, 'shortest', this.refiner.pacer.budget)
        : undefined;
    const known = memory?.recall();
    const found = known ?? find();
    if (found && !known) memory?.keep(found);
    return found !== undefined && this.replaceFrom(this.done.length, [{ ...found, first, last }]);
  }

  private alone(index: number): Explanation | undefined {
    const { explainer } = this.refiner;
    const claim = this.claims[index];
    if (this.queue.entries[index].change?.kind === 'jump') return this.anchored(index);
    const state = this.stateBefore(this.done.length);
    const scope = this.scope(state, [index, index]);
    const plan = claim.instant ? [] : (this.byWaypoints(state, index) ?? explainer.separately(state, [claim], scope));
    if (!plan && this.demandsAreRuledOut(this.done.length, index)) return undefined;
    const route = plan ? { plans: [plan] } : explainer.explain(state, claim, scope);
    if (route === 'undecided') this.undecided++;
    if (typeof route === 'string') return undefined;
    const piece = { through: index, plan: route.plans[0], accepts: explainer.legOf(claim).target.accepts };
    return this.scheduleAlibi(this.levelStateAfter(this.done.length), [index, index], [piece]);
  }

  /** Finds a plan that passes all of a claim's waypoints, or else one that ends at the last of them. */
  private byWaypoints(state: State, index: number): GroundAction[] | undefined {
    const waypoints = this.queue.waypoints.get(index);
    if (!waypoints) return undefined;
    const { explainer, search } = this.refiner;
    const claim = this.claims[index];
    const last = explainer.legOf({ ...claim, alsoHolds: junction('and', [claim.alsoHolds, ...waypoints.slice(-1)]) });
    const earlier = waypoints
      .slice(0, -1)
      .map((alsoHolds) => ({ target: explainer.alsoHolding(ANYWHERE, { ...claim, alsoHolds }), events: [] }));
    const scope = { ...this.scope(state, [index, index]), effort: TRIAL_EFFORT };
    for (const legs of earlier.length > 0 ? [[...earlier, last], [last]] : [[last]]) {
      const route = search.find(state, legs, scope);
      if (typeof route !== 'string') return route.plans.flat();
    }
    return undefined;
  }

  private near(failing: number): boolean {
    const { link, explainer, search, project } = this.refiner;
    const { accuracy } = project.settings.refinement;
    if (accuracy >= 1) return false;
    const claim = this.claims[failing];
    const state = this.stateBefore(this.done.length);
    const route = nearestAlibi(link, explainer, search, state, claim, this.scope(state, [failing, failing]));
    const pieces = route
      ? [{ through: failing, plan: route.plans[0], accepts: explainer.alsoHolding(ANYWHERE, claim).accepts }]
      : [];
    const explanation = route && this.scheduleAlibi(this.levelStateAfter(this.done.length), [failing, failing], pieces);
    if (!explanation || link.projector.accuracy(explanation.contradictions, claim.after) < accuracy) return false;
    return this.replaceFrom(this.done.length, [explanation]);
  }

  /** Looks for other alibis for earlier turns, since one of them may have used up something that this turn needs. */
  private undo(failing: number): boolean {
    const floor = this.undoFloor();
    if (floor === this.done.length || this.isHopeless(floor, failing)) return false;
    if (this.redoCulprit(floor, failing)) return true;
    for (const back of widening(this.done.length - floor).slice(1)) {
      const from = this.done.length - back;
      if (!this.isNew(`all from ${this.done[from].first} for ${failing}`)) continue;
      const spans = this.done.slice(from).map(({ first, last }): ClaimRange => [first, last]);
      const found = this.findSpans(from, [...spans, [failing, failing]], TRIAL_EFFORT);
      if (typeof found !== 'string') return this.replaceFrom(from, found);
      if (found === 'undecided') break;
    }
    return false;
  }

  /** Replaces the last alibi before which the failing turn was still possible. The alibis after it are found again. */
  private redoCulprit(floor: number, failing: number): boolean {
    let [hopeful, hopeless] = [floor, this.done.length];
    if (!this.isHopeless(hopeless, failing)) return false;
    while (hopeless - hopeful > 1) {
      const middle = (hopeful + hopeless) >> 1;
      if (this.isHopeless(middle, failing)) hopeless = middle;
      else hopeful = middle;
    }
    const { first, last } = this.done[hopeful];
    if (!this.isNew(`${first} for ${failing}`)) return false;
    const found = this.findSpans(
      hopeful,
      [
        [first, last],
        [last + 1, failing],
      ],
      TRIAL_EFFORT,
    );
    return typeof found !== 'string' && this.replaceFrom(hopeful, found.slice(0, 1));
  }

  /** Explains the failing turn together with as few of its neighbours as possible. */
  private merge(failing: number): boolean {
    const floor = this.undoFloor();
    const jump = this.queue.entries.findIndex(({ change }, index) => index >= failing && change?.kind === 'jump');
    const end = jump < 0 ? this.claims.length : jump;
    const ends = [...this.claims.keys()].slice(failing, end).filter((index) => !this.claims[index].instant);
    if (ends.length === 0) return false;
    const windows = widening(ends.length - 1)
      .filter((ahead) => !this.isHopeless(floor, ends[ahead]))
      .flatMap((ahead) => widening(this.done.length - floor).map((back) => ({ back, ahead })))
      .filter(({ back, ahead }) => back > 0 || ends[ahead] > failing)
      .sort((first, second) => first.back + first.ahead - (second.back + second.ahead));
    for (const [index, { back, ahead }] of windows.entries()) {
      const isWidest = index === windows.length - 1;
      if (this.undecided > PATIENCE && !isWidest) continue;
      const from = this.done.length - back;
      const found = this.findSpans(from, [[this.nextClaim(from), ends[ahead]]], isWidest ? 1 : TRIAL_EFFORT);
      if (typeof found === 'string') continue;
      const tooFew = widening(back).at(-2) ?? -1;
      return this.mergeFewest(from, this.done.length - tooFew, found);
    }
    return false;
  }

  /**
   * Bisects for the merged alibi that keeps the most earlier ones. `merged` keeps `kept`, and `tooMany` is known to
   * fail.
   */
  private mergeFewest(kept: number, tooMany: number, merged: Explanation[]): true {
    if (tooMany - kept <= 1) return this.replaceFrom(kept, merged);
    const middle = (kept + tooMany) >> 1;
    const found = this.findSpans(middle, [[this.nextClaim(middle), merged[0].last]], TRIAL_EFFORT);
    return typeof found === 'string'
      ? this.mergeFewest(kept, middle, merged)
      : this.mergeFewest(middle, tooMany, found);
  }

  private anchor(failing: number): boolean {
    const explanation = this.queue.mayAnchor && this.anchored(failing);
    return explanation ? this.replaceFrom(this.done.length, [explanation]) : false;
  }

  private anchored(index: number): Explanation | undefined {
    const { link, job } = this.refiner;
    const before = this.stateBefore(this.done.length);
    const state = anchoredState(link, before, this.claims[index], job, this.scope(before, [index, index]));
    const scheduled = state && this.queue.scheduler.anchor(this.levelStateAfter(this.done.length), index, state);
    return scheduled && { ...scheduled, first: index, last: index, contradictions: [] };
  }

  /** Returns the index of the first alibi that may be replaced. A near alibi or an anchor was already a last resort. */
  private undoFloor(): number {
    return (
      this.done.findLastIndex(({ turns, contradictions }) => turns.at(0)?.isAnchor || contradictions.length > 0) + 1
    );
  }

  private isNew(attempt: string): boolean {
    if (this.tried.has(attempt)) return false;
    this.tried.add(attempt);
    this.trying.push(attempt);
    return true;
  }
}

/** Returns 0, 1, … 8 and then doubling sizes, ending with `most`. */
function widening(most: number): number[] {
  const sizes: number[] = [];
  for (let size = 0; size < most; size = size < 8 ? size + 1 : size * 2) sizes.push(size);
  return [...sizes, most];
}
