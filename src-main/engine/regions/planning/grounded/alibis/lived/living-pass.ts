import type { Paced } from '../../../../../base/paced';
import type { GroundAction } from '../../../../../task/task';
import type { LevelState } from '../../history/level-state';
import { membersOf } from '../../level/joint-action';
import { type Explanation, RefinementPass } from '../passes/pass';
import { Beats } from '../refiner/beats';
import { NARROW_EFFORT, type NoRoute } from '../search/alibi-search';
import { LivedTurn, type LivingOptions, type LivingResult } from './lived-turn';
import { waitsDuring } from './waits';

type Haste = Pick<LivingOptions, 'prompt' | 'still' | 'excused'>;
type Miss = Extract<LivingResult, { missed: number[] }>;
/** `isOpen` is true if waiting might still give an alibi, so that the failure proves nothing. */
type Outcome = Explanation | (Miss & { isOpen?: boolean });

const NO_HASTE: Haste = { prompt: new Set(), still: new Set(), excused: [] };

/**
 * The remedies for agents who run out of time: how many earlier turns are lived again, and how much the agents hurry.
 */
const SECOND_THOUGHTS = [
  { back: 1, isStill: false },
  { back: 3, isStill: false },
  { back: 8, isStill: false },
  { back: 1, isStill: true },
  { back: 4, isStill: true },
];

/** Adds lived alibis to a pass. A turn is lived if it leaves spare time, or if its alibi has to wait for something. */
export class LivingPass extends RefinementPass {
  /** This is set if the current claim might have an alibi that involves waiting, although none was found. */
  protected waitsInVain: 'undecided' | 'unscheduled' | undefined;
  private readonly hastes = new WeakMap<Explanation['turns'], Haste>();

  /** Tries to add a lived alibi for the next claim, and returns whether it found one. */
  protected *lived(next: number): Paced<boolean> {
    this.waitsInVain = undefined;
    if (this.claims[next].instant || this.queue.entries[next].change) return false;
    for (let haste = NO_HASTE; ; ) {
      const outcome = yield* this.living(this.levelStateAfter(this.done.length), next, haste);
      if ('turns' in outcome) return this.replaceFrom(this.done.length, [outcome]);
      if (outcome.isOpen) this.waitsInVain = outcome.cause === 'plan' ? 'undecided' : 'unscheduled';
      if (outcome.cause === 'plan' || outcome.missed.length === 0) return false;
      if (yield* this.withMoreTime(next, outcome, haste)) return true;
      const more = this.claims[next].excusing ? this.atLongWork(next, outcome.missed) : [];
      const excused = [...new Set([...haste.excused, ...more])];
      if (excused.length === haste.excused.length) return false;
      haste = { ...haste, excused };
    }
  }

  /** After a search among all agents has explained a claim, lets the agents fill the spare time around that plan. */
  protected *liveAround(index: number): Paced<void> {
    const found = this.done.at(-1);
    const isPlain = found?.first === index && found.last === index && found.contradictions.length === 0;
    if (!this.isFree(index) || !isPlain || found.turns.some(({ isAnchor }) => isAnchor)) return;
    if (this.queue.entries[index].change) return;
    const plan = found.turns.flatMap(({ actions }) => actions);
    const levelState = this.levelStateAfter(this.done.length - 1);
    const variant = plan.map((step) => step.index);
    const outcome = yield* this.remembered(levelState, index, variant, () =>
      this.tries(levelState, index, NO_HASTE, plan),
    );
    if ('turns' in outcome) this.replaceFrom(this.done.length - 1, [outcome]);
  }

  private isFree(index: number): boolean {
    return this.queue.entries[index].end > this.queue.livedAfter;
  }

  /**
   * Returns the agents of some lanes who are busy with a long action at the start of a claim, or who start one in it.
   */
  private atLongWork(next: number, lanes: readonly number[]): string[] {
    const { link, rules } = this.refiner;
    const { start, actions } = this.queue.entries[next];
    const { busyUntil } = this.levelStateAfter(this.done.length);
    const long = actions.filter((action) => rules.fineLife.durationOf(action) > link.fine.level.turnSeconds);
    const starting = new Set(long.map((action) => link.coarse.agentOf(action)));
    return lanes
      .map((lane) => link.fine.lanes.names[lane])
      .filter((agent) => starting.has(agent) || (busyUntil.get(agent) ?? 0) > start);
  }

  /** Lives the turns before a claim again, so that the agents who missed it finish earlier or stay closer. */
  private *withMoreTime(next: number, { missed, isOpen }: Exclude<Outcome, Explanation>, haste: Haste): Paced<boolean> {
    const { names } = this.refiner.link.fine.lanes;
    const { busyUntil } = this.levelStateAfter(this.done.length);
    const isHeldUp =
      isOpen || missed.some((lane) => (busyUntil.get(names[lane]) ?? 0) > this.queue.entries[next].start);
    const firstLived =
      this.done.findLastIndex(({ turns, first }) => !this.hastes.has(turns) && !this.claims[first].instant) + 1;
    const starts = [...this.done.keys()].slice(firstLived).filter((at) => this.hastes.has(this.done[at].turns));
    const tried = new Set<string>();
    for (const { back, isStill } of SECOND_THOUGHTS) {
      const from = starts.at(-back) ?? starts.at(0);
      if (from === undefined || (!isStill && !isHeldUp) || tried.has(`${from} ${isStill}`)) continue;
      tried.add(`${from} ${isStill}`);
      const again = yield* this.livedAgain(from, next, missed, isStill);
      const outcome = again && (yield* this.living(again[again.length - 1].levelState, next, haste));
      if (again && outcome && 'turns' in outcome) return this.replaceFrom(from, [...again, outcome]);
    }
    return false;
  }

  private *livedAgain(from: number, next: number, lanes: number[], isStill: boolean): Paced<Explanation[] | undefined> {
    const earlier = new Map(this.done.slice(from).map(({ first, turns }) => [first, this.hastes.get(turns)]));
    const again: Explanation[] = [];
    let levelState = this.levelStateAfter(from);
    for (let index = this.nextClaim(from); index < next; index = again[again.length - 1].last + 1) {
      const { prompt, still } = earlier.get(index) ?? NO_HASTE;
      const haste = {
        excused: [],
        prompt: new Set([...prompt, ...lanes]),
        still: isStill ? new Set([...still, ...lanes]) : still,
      };
      const { accepts } = this.refiner.explainer.legOf(this.claims[index]).target;
      const outcome = this.claims[index].instant
        ? this.scheduleAlibi(levelState, [index, index], [{ through: index, plan: [], accepts }])
        : yield* this.living(levelState, index, haste);
      if (!outcome || 'missed' in outcome) return undefined;
      again.push(outcome);
      levelState = outcome.levelState;
    }
    return again;
  }

  private *living(levelState: LevelState, index: number, haste: Haste): Paced<Outcome> {
    const variant = [[...haste.prompt], [...haste.still], haste.excused];
    const outcome = yield* this.remembered(levelState, index, variant, () =>
      this.withOrWithoutWaiting(levelState, index, haste),
    );
    if ('turns' in outcome) this.hastes.set(outcome.turns, haste);
    return outcome;
  }

  private *withOrWithoutWaiting(levelState: LevelState, index: number, haste: Haste): Paced<Outcome> {
    const direct: Outcome = this.isFree(index)
      ? yield* this.tries(levelState, index, haste)
      : { missed: [], cause: 'plan' };
    if ('turns' in direct || direct.cause !== 'plan') return direct;
    const plan = yield* this.refiner.pacer.step(() => this.waitingPlan(levelState, index));
    if (typeof plan === 'string') return { ...direct, isOpen: plan === 'undecided' };
    const outcome = yield* this.tries(levelState, index, haste, plan);
    return 'turns' in outcome ? outcome : { ...outcome, isOpen: true };
  }

  /** Searches for a plan that may wait for a rule, a fade or the clock. */
  private waitingPlan(levelState: LevelState, index: number): GroundAction[] | NoRoute {
    const { link, rules, explainer } = this.refiner;
    const entry = this.queue.entries[index];
    const beats = new Beats(entry.start, entry.end, link.fine.level.turnSeconds);
    const waits = waitsDuring(this.refiner, this.queue.scheduler.upkeep, levelState, entry, beats);
    if (waits.length === 0) return 'impossible';
    const state = rules.fineLife.atTime(levelState.state, entry.start);
    const scope = { ...this.scope(state, [index, index]), waits, effort: NARROW_EFFORT };
    const route = explainer.explain(state, this.claims[index], scope);
    if (typeof route === 'string') return route;
    const plan = route.plans[0].flatMap(membersOf);
    const steps = plan.filter((step) => step.index >= 0);
    return steps.length < plan.length ? steps : 'impossible';
  }

  /**
   * Tries to live a turn: first freely, then hurrying the agents who missed a commitment, and last with rules at the
   * end.
   */
  private *tries(levelState: LevelState, index: number, haste: Haste, plan?: readonly GroundAction[]): Paced<Outcome> {
    const state = this.refiner.rules.fineLife.atTime(levelState.state, this.queue.entries[index].start);
    const scope = this.scope(state, [index, index]);
    let options: LivingOptions = { ...haste, isFree: this.isFree(index), plan, round: 0 };
    for (;;) {
      const living = yield* new LivedTurn(this.refiner, this.queue, index, scope, options).live(levelState);
      if ('turns' in living) {
        const { turns, overrun, covers } = living;
        const end = this.queue.scheduler.stillBusy(living.levelState, [this.queue.entries[index]]);
        return { turns, levelState: end, overrun, first: index, last: index + covers - 1, contradictions: [] };
      }
      if (living.cause !== 'upset' || options.rulesWait) return living;
      const { prompt, still, round } = options;
      options = {
        ...options,
        prompt: new Set([...prompt, ...living.missed]),
        still: round > 0 ? new Set([...still, ...living.missed]) : still,
        rulesWait: round > 1,
        round: round + 1,
      };
    }
  }

  /** Returns what an earlier refinement found for this turn, or else the result of `find`. */
  private *remembered(
    levelState: LevelState,
    index: number,
    variant: unknown,
    find: () => Paced<Outcome>,
  ): Paced<Outcome> {
    const { memo, entries, banned } = this.queue;
    const { budget } = this.refiner.pacer;
    const memory =
      banned.size === 0
        ? memo?.about<Outcome>(
            levelState,
            [entries[index]],
            [this.claims[index]],
            [this.isFree(index), variant],
            budget,
          )
        : undefined;
    const known = memory?.recall();
    const outcome = known ?? (yield* find());
    if (!known) memory?.keep(outcome);
    if ('missed' in outcome) return outcome;
    return { ...outcome, first: index, last: index + outcome.last - outcome.first };
  }
}
