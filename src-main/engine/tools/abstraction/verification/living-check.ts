import { Random } from '../../../base/random';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { GroundedSimulation } from '../../../regions/planning/grounded/grounded-simulation';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { membersOf } from '../../../regions/planning/grounded/level/joint-action';
import type { GroundAction } from '../../../task/task';
import { AlibiChecker } from './alibi-checker';
import { arguedActions } from './argument';
import {
  type Check,
  CheckProgress,
  type CheckResult,
  type PairLimits,
  type PlayedTurn,
  type Refutation,
} from './check';
import { checkDrift } from './drift';
import type { Influences } from './influences';
import { LevelSweep } from './level-sweep';
import { refutedInRun } from './replay';
import { shortened } from './shortening';

/** In finer turns. */
const RUN_LENGTHS = [0, 2, 5, 12, 30, 80, 200, 500];
const RUNS = 3 * RUN_LENGTHS.length;
const STATES_BETWEEN_PAUSES = 32;

/**
 * Checks a pair of levels in a world with rules, fading facts, pools or a clock. A proof covers more states than a
 * run can reach, so only a fault that a real run repeats refutes.
 */
export class LivingCheck implements Check {
  readonly argued: string[];
  readonly ignored = [];
  states = 0;
  sampled = 0;
  private readonly progress: CheckProgress;
  private readonly checker: AlibiChecker;

  constructor(
    readonly refiner: Refiner,
    private readonly ground: GroundedProject,
    private readonly influences: Influences,
    limits: PairLimits,
  ) {
    const { areDemanding, unmodelled } = influences;
    const isUndisturbed = unmodelled.length === 0 && !refiner.rules.prohibitions.some(({ rule }) => rule);
    const arguable = areDemanding ? [] : arguedActions(refiner.link, refiner.project, isUndisturbed);
    this.progress = new CheckProgress(refiner, arguable, limits);
    this.argued = this.progress.argued;
    this.checker = new AlibiChecker(refiner, this.progress);
  }

  *run(): Generator<void, CheckResult> {
    const { progress } = this;
    const { modelled, unmodelled } = this.influences;
    if (progress.open.length === 0) return { proved: 'argument' };
    const exhausted = unmodelled.length === 0 ? yield* this.exhaust() : undefined;
    if (exhausted && !('limit' in exhausted)) return exhausted;
    for (let seed = 0; seed < RUNS && !progress.limit && this.sampled < progress.limits.maxStates; seed++) {
      const refutation = yield* this.sample(seed);
      if (refutation) return { refuted: this.polished(refutation) };
    }
    if (progress.limit || progress.unsettled.size > 0) return { limit: progress.limit ?? 'search' };
    return exhausted ?? { limit: 'unmodelled', unmodelled: unmodelled.length > 0 ? unmodelled : modelled };
  }

  /** Checks every state. Returns `undefined` if a state has a fault that no run was found to repeat. */
  private *exhaust(): Generator<void, CheckResult | undefined> {
    const { progress, refiner, ground } = this;
    const sweep = new LevelSweep(ground, refiner.link.fine.number, progress.limits.maxStates);
    for (const state of sweep.states()) {
      const action = state && this.checker.actionWithoutAlibi(state);
      if (action) {
        const refuted = this.replay(sweep.turnsTo(), action);
        return refuted && { refuted };
      }
      if (progress.limit) return { limit: progress.limit };
      if (!state || ++this.states % STATES_BETWEEN_PAUSES === 0) yield;
    }
    return sweep.isCut ? { limit: 'states' } : ((yield* checkDrift(ground, refiner, progress)) ?? progress.conclusion);
  }

  /** Checks each state of one run. At its end, one coarse action is refined in full, with all that the project demands. */
  private *sample(seed: number): Generator<void, Refutation | undefined> {
    const { coarse, fine, projector } = this.refiner.link;
    const run = new GroundedSimulation(this.ground, { seed, job: this.refiner.job });
    if (run.setLevel(fine.number)) return undefined;
    const turns: PlayedTurn[] = [];
    const dismissed = new Set<GroundAction>();
    const isOpen = (action: GroundAction): boolean =>
      !dismissed.has(action) &&
      !run.project.settings.controlled.includes(coarse.agentOf(action)) &&
      !run.isBusy(coarse.agentOf(action)) &&
      !action.terms.some((term) => run.absent.has(term));
    for (;;) {
      const suspect = this.checker.actionWithoutAlibi(run.state, isOpen);
      const refutation = suspect && this.replay(turns, suspect);
      if (refutation || this.progress.limit) return refutation;
      for (const action of suspect ? membersOf(suspect) : []) dismissed.add(action);
      this.sampled++;
      yield;
      if (turns.length === RUN_LENGTHS[seed % RUN_LENGTHS.length]) break;
      turns.push({ level: fine.number, actions: run.step().actions });
    }
    const options = coarse.applicable(projector.project(run.state)).filter(isOpen);
    return options.length > 0 ? this.replay(turns, options[new Random(seed).below(options.length)]) : undefined;
  }

  private replay(turns: PlayedTurn[], action: GroundAction): Refutation | undefined {
    this.progress.searches++;
    return refutedInRun(this.ground, this.refiner, turns, action);
  }

  /** With fewer turns, and then with fewer actions in those that must stay for the time that they take. */
  private polished(given: Refutation): Refutation {
    let best = given;
    const serves = (turns: PlayedTurn[]): boolean => {
      const refutation = this.replay(turns, given.action);
      best = refutation ?? best;
      return refutation !== undefined;
    };
    const turns = shortened(given.turns, (fewer) => (serves(fewer) ? fewer : undefined));
    const steps = turns.flatMap(({ actions }, turn) => actions.map((action) => ({ action, turn })));
    shortened(steps, (fewer) => {
      const thinned = turns.map(({ level }, index) => ({
        level,
        actions: fewer.filter(({ turn }) => turn === index).map(({ action }) => action),
      }));
      return serves(thinned) ? fewer : undefined;
    });
    return best;
  }
}
