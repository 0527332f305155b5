import { StateRegistry } from '../../task/state-registry';
import type { GroundAction } from '../../task/task';
import type { Refiner } from '../../worlds/planning/refinement/refiner';
import { Random } from '../../worlds/random';
import { randomWalk } from '../random-walk';
import { Sweep } from '../sweep';
import { arguedActions } from './argument';
import { type Docket, Judge } from './judge';
import { alibiOf } from './question';
import { Unread } from './unread';
import type { VerifyLimit } from './verdict';

/** A fault that lies deep is met sooner on a walk, so walks are mixed in with the states in breadth-first order. */
const STATES_BETWEEN_WALKS = 4096;
const FIRST_WALKS = 8;
const LAST_WALKS = 24;
const WALK_LENGTH = 120;
const STATES_BETWEEN_PAUSES = 32;
const MAX_UNSETTLED = 4;

export interface PairLimits {
  maxStates: number;
  maxSearches: number;
  /** The share of the project's state limit that one search may spend. */
  effort: number;
}

/** Finer actions that lead to a state from which a coarse action has no alibi. */
export interface Gap {
  path: GroundAction[];
  action: GroundAction;
}

export type Finding = { proved: 'argument' | 'exhaustion' } | { gap: Gap } | { limit: VerifyLimit };

/** The check of one pair of levels. It pauses often, so that pairs can take turns and be stopped. */
export class PairCheck {
  readonly argued: string[];
  ignored: string[] = [];
  states = 0;
  private readonly docket: Docket;
  private readonly walked: StateRegistry;
  private walks = 0;

  constructor(
    readonly refiner: Refiner,
    private readonly limits: PairLimits,
  ) {
    const { link, project } = refiner;
    const { actions } = link.coarse.task;
    this.argued = arguedActions(link, project);
    const open = [...actions.keys()].filter((index) => !this.argued.includes(actions[index].name));
    this.docket = { open, effort: limits.effort, searches: 0, unsettled: new Set() };
    this.walked = new StateRegistry(link.fine.task.words);
  }

  get sampled(): number {
    return this.walked.size;
  }

  *run(): Generator<void, Finding> {
    const { refiner, docket } = this;
    if (docket.open.length === 0) return { proved: 'argument' };
    const exact = new Judge(refiner, docket);
    const unread = new Unread(refiner.link, refiner.rules.guarded);
    if (unread.names.length > 0) {
      this.ignored = unread.names;
      const finding = yield* this.exhaust(new Judge(refiner, docket, unread), exact, unread);
      if (!('gap' in finding) || this.isReal(finding.gap)) return finding;
      this.ignored = [];
    }
    return yield* this.exhaust(exact, exact);
  }

  private isReal({ path, action }: Gap): boolean {
    const { fine } = this.refiner.link;
    return alibiOf(this.refiner, fine.after(fine.task.initial, path), action, this.docket.effort) === 'impossible';
  }

  private *exhaust(judge: Judge, exact: Judge, unread?: Unread): Generator<void, Finding> {
    const { docket, limits } = this;
    const sweep = new Sweep(this.refiner.link.fine.task, limits.maxStates, unread);
    this.states = 0;
    for (let state = sweep.next(); state; state = sweep.next()) {
      const searches = docket.searches;
      const action = judge.actionWithoutAlibi(state);
      if (action) return { gap: { path: sweep.path(), action } };
      if (docket.unsettled.size >= MAX_UNSETTLED) return { limit: 'search' };
      if (docket.searches > limits.maxSearches) return { limit: 'searches' };
      if (++this.states % STATES_BETWEEN_PAUSES === 0 || docket.searches > searches) yield;
      if (this.states % STATES_BETWEEN_WALKS !== 0) continue;
      const gap = yield* this.sample(exact, this.states === STATES_BETWEEN_WALKS ? FIRST_WALKS : 1);
      if (gap) return { gap };
    }
    if (!sweep.isCut) return docket.unsettled.size > 0 ? { limit: 'search' } : { proved: 'exhaustion' };
    const gap = yield* this.sample(exact, LAST_WALKS);
    return gap ? { gap } : { limit: 'states' };
  }

  /** Checks the states on random walks from the start. */
  private *sample(judge: Judge, walks: number): Generator<void, Gap | undefined> {
    const { walked, docket } = this;
    const { fine } = this.refiner.link;
    for (let walk = 0; walk < walks; walk++) {
      const path: GroundAction[] = [];
      for (const { action: step, state } of randomWalk(fine, new Random(this.walks++), WALK_LENGTH)) {
        if (docket.searches > this.limits.maxSearches || docket.unsettled.size >= MAX_UNSETTLED) return undefined;
        path.push(step);
        if (walked.find(state) >= 0) continue;
        const action = judge.actionWithoutAlibi(state);
        if (action) return { path, action };
        walked.insert(state);
        yield;
      }
    }
    return undefined;
  }
}
