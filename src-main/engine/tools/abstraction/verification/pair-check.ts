import { Random } from '../../../base/random';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { synchronise } from '../../../regions/planning/grounded/level/synchronise';
import { StateRegistry } from '../../../task/state-registry';
import type { GroundAction, State } from '../../../task/task';
import { applied, isApplicable } from '../../../task/transition';
import { randomWalk } from '../sampling/random-walk';
import { AlibiChecker } from './alibi-checker';
import { arguedActions } from './argument';
import { type Check, CheckProgress, type CheckResult, type PairLimits, type PlayedTurn } from './check';
import { checkDrift } from './drift';
import { LevelSweep } from './level-sweep';
import { alibiOf } from './question';
import { refutedInRun } from './replay';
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
    private readonly ground: GroundedProject,
    limits: PairLimits,
  ) {
    this.progress = new CheckProgress(refiner, arguedActions(refiner.link, refiner.project, true), limits);
    this.argued = this.progress.argued;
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
    const result: CheckResult = merged ?? (yield* this.exhaust()) ?? { limit: 'search' };
    return ('proved' in result && (yield* checkDrift(this.ground, this.refiner, this.progress))) || result;
  }

  /** Checks every state. Returns `undefined` if a state that stands for others has a fault that the real one lacks. */
  private *exhaust(unread?: UnreadFacts): Generator<void, CheckResult | undefined> {
    const { progress, refiner } = this;
    const checker = unread ? new AlibiChecker(refiner, progress, unread) : this.exact;
    const sweep = new LevelSweep(this.ground, refiner.link.fine.number, progress.limits.maxStates, unread);
    this.states = 0;
    this.ignored = unread?.names ?? [];
    for (const state of sweep.states()) {
      if (!state) {
        yield;
        continue;
      }
      const searches = progress.searches;
      const action = checker.actionWithoutAlibi(state);
      if (action) return this.confirmed(sweep.turnsTo(), action, unread !== undefined);
      if (progress.limit) return { limit: progress.limit };
      if (++this.states % STATES_BETWEEN_PAUSES === 0 || progress.searches > searches) yield;
      if (this.states % STATES_BETWEEN_WALKS !== 0) continue;
      const found = yield* this.sample(this.states === STATES_BETWEEN_WALKS ? FIRST_WALKS : 1);
      if (found) return found;
    }
    return sweep.isCut ? ((yield* this.sample(LAST_WALKS)) ?? { limit: 'states' }) : progress.conclusion;
  }

  /** Returns the refutation for a fault of the sweep, unless only a state that stands for others (`isMerged`) has it. */
  private confirmed(turns: PlayedTurn[], action: GroundAction, isMerged: boolean): CheckResult | undefined {
    const { refiner, ground, progress } = this;
    if (turns.some(({ level }) => level !== refiner.link.fine.number)) {
      const refuted = refutedInRun(ground, refiner, turns, action);
      return refuted && { refuted };
    }
    const path = turns.flatMap(({ actions }) => actions);
    return !isMerged || this.lacksAlibi(path, action, progress.limits.effort)
      ? this.refutation(path, action)
      : undefined;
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
    const turns = synchronise(fine, path).map((actions) => ({ level: fine.number, actions }));
    return { refuted: { turns, state: fine.after(fine.task.initial, path), action } };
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
