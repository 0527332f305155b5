import { Random } from '../../../base/random';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { synchronise } from '../../../regions/planning/grounded/level/synchronise';
import { StateRegistry } from '../../../task/state-registry';
import type { GroundAction, State } from '../../../task/task';
import { applied, isApplicable } from '../../../task/transition';
import { randomWalk } from '../sampling/random-walk';
import { StateSweep } from '../sampling/sweep';
import { AlibiChecker } from './alibi-checker';
import { arguedActions } from './argument';
import { type Check, CheckProgress, type CheckResult, type PairLimits } from './check';
import { alibiOf } from './question';
import { shortened } from './shortening';
import { UnreadFacts } from './unread';

/** A fault that lies deep is met sooner on a walk, so walks are mixed in with the states in breadth-first order. */
const STATES_BETWEEN_WALKS = 4096;
const FIRST_WALKS = 8;
const LAST_WALKS = 24;
const WALK_LENGTH = 120;
const STATES_BETWEEN_PAUSES = 32;
const SHORTENING_EFFORT = 0.01;

/** Checks a pair of levels in a world that only actions change. */
export class PairCheck implements Check {
  readonly argued: string[];
  ignored: string[] = [];
  states = 0;
  private readonly progress: CheckProgress;
  private readonly exact: AlibiChecker;
  private readonly walked: StateRegistry;
  private walks = 0;

  constructor(
    readonly refiner: Refiner,
    limits: PairLimits,
  ) {
    this.argued = arguedActions(refiner.link, refiner.project, true);
    this.progress = new CheckProgress(refiner, this.argued, limits);
    this.exact = new AlibiChecker(refiner, this.progress);
    this.walked = new StateRegistry(refiner.link.fine.task.words);
  }

  get sampled(): number {
    return this.walked.size;
  }

  *run(): Generator<void, CheckResult> {
    if (this.progress.open.length === 0) return { proved: 'argument' };
    const { link, rules, project } = this.refiner;
    const unread = new UnreadFacts(link, rules.guarded, project.settings.controlled);
    const merged = unread.names.length > 0 ? yield* this.exhaust(unread) : undefined;
    return merged ?? (yield* this.exhaust()) ?? { limit: 'search' };
  }

  /** Checks every state. Returns `undefined` if a state that stands for others has a fault that the real one lacks. */
  private *exhaust(unread?: UnreadFacts): Generator<void, CheckResult | undefined> {
    const { progress, refiner } = this;
    const checker = unread ? new AlibiChecker(refiner, progress, unread) : this.exact;
    const sweep = new StateSweep(refiner.link.fine.task, progress.limits.maxStates, { merge: unread });
    this.states = 0;
    this.ignored = unread?.names ?? [];
    for (let state = sweep.next(); state; state = sweep.next()) {
      const searches = progress.searches;
      const action = checker.actionWithoutAlibi(state);
      if (action)
        return !unread || this.lacksAlibi(sweep.path(), action, progress.limits.effort)
          ? this.refutation(sweep.path(), action)
          : undefined;
      if (progress.limit) return { limit: progress.limit };
      if (++this.states % STATES_BETWEEN_PAUSES === 0 || progress.searches > searches) yield;
      if (this.states % STATES_BETWEEN_WALKS !== 0) continue;
      const found = yield* this.sample(this.states === STATES_BETWEEN_WALKS ? FIRST_WALKS : 1);
      if (found) return found;
    }
    return sweep.isCut ? ((yield* this.sample(LAST_WALKS)) ?? { limit: 'states' }) : progress.conclusion;
  }

  /** Checks the states on random walks from the start. */
  private *sample(walks: number): Generator<void, CheckResult | undefined> {
    const { walked, progress } = this;
    for (let walk = 0; walk < walks; walk++) {
      const path: GroundAction[] = [];
      for (const { action: step, state } of randomWalk(this.refiner.link.fine, new Random(this.walks++), WALK_LENGTH)) {
        if (progress.limit) return { limit: progress.limit };
        path.push(step);
        if (walked.find(state) >= 0) continue;
        const action = this.exact.actionWithoutAlibi(state);
        if (action) return this.refutation(path, action);
        walked.insert(state);
        yield;
      }
    }
    return undefined;
  }

  private lacksAlibi(path: GroundAction[], action: GroundAction, effort: number): boolean {
    const { coarse, fine, projector } = this.refiner.link;
    const end = fine.after(fine.task.initial, path);
    return (
      isApplicable(coarse.task, projector.project(end), action) &&
      alibiOf(this.refiner, end, action, effort) === 'impossible'
    );
  }

  private refutation(given: GroundAction[], action: GroundAction): CheckResult {
    const { fine } = this.refiner.link;
    const path = shortened(given, (fewer) => {
      const steps = runnable(fine, fewer);
      return this.lacksAlibi(steps, action, SHORTENING_EFFORT) ? steps : undefined;
    });
    return { refuted: { turns: synchronise(fine, path), state: fine.after(fine.task.initial, path), action } };
  }
}

/** Skips the steps that no longer apply, and cuts out the stretches that end where they began. */
function runnable({ task }: GroundLevel, path: readonly GroundAction[]): GroundAction[] {
  const steps: GroundAction[] = [];
  const states: State[] = [task.initial];
  for (const step of path) {
    if (!isApplicable(task, states[steps.length], step)) continue;
    const next = applied(task, states[steps.length], step);
    const earlier = states.findIndex((state) => state.every((bits, word) => bits === next[word]));
    if (earlier < 0) {
      steps.push(step);
      states.push(next);
    } else {
      steps.length = earlier;
      states.length = earlier + 1;
    }
  }
  return steps;
}
