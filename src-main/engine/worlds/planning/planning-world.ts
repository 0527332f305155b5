import { type Job, UNWATCHED } from '../../jobs/job';
import { levelFor, observe } from '../../lod/observability';
import type { Project } from '../../project/project';
import type { GroundAction, State } from '../../task/task';
import { Random } from '../random';
import type { Observation, Reading } from '../views';
import type { GroundLevel } from './ground-level';
import type { GroundWorld } from './ground-world';
import { History, type Turn } from './history';
import { type Failure, HistoryRefiner } from './refinement/history-refiner';
import { chooseTurn } from './turn-choice';

export interface RunOptions {
  /** The project's by default. */
  seed?: number;
  job?: Job;
}

/** One run of a planning world: a pure function of its project, its seed and the calls made here. */
export class PlanningWorld {
  readonly history: History;
  readonly seed: number;
  /** The level that is running. */
  level = 1;
  observation: Observation | undefined;
  /** The level to run at, whatever the observer does. */
  pinnedLevel: number | undefined;
  /** The turn that is being shown. It is not in the history until it is accepted. */
  proposal: Turn | undefined;
  /** Why the world runs coarser than it was asked to. */
  failure: Failure | undefined;
  private readonly refiner: HistoryRefiner;
  private readonly controlled: ReadonlySet<string>;
  /** The level that the observer calls for. */
  private wanted = 1;
  /** Proposals denied since the last turn. */
  private denials = 0;
  /** Later turns may make an alibi possible, so a failed refinement is tried again, ever more rarely. */
  private retry = { atTurn: 0, wait: 1 };

  constructor(
    readonly ground: GroundWorld,
    { seed = ground.project.settings.seed, job = UNWATCHED }: RunOptions = {},
  ) {
    this.seed = seed;
    this.history = new History(ground);
    this.refiner = new HistoryRefiner(ground, this.history, job);
    this.controlled = new Set(ground.project.settings.controlled);
  }

  get project(): Project {
    return this.ground.project;
  }

  get running(): GroundLevel {
    return this.ground.levels[this.level - 1];
  }

  get state(): State {
    return this.history.stateAt(this.level);
  }

  /** Takes a reading, and changes the level if it calls for that. While a turn is proposed the level waits. */
  observe(reading: Reading): void {
    const { levels, settings } = this.project;
    this.observation = observe(reading, settings.observer);
    const thresholds = levels.map((level) => level.observability);
    this.wanted = levelFor(this.observation.observability, this.wanted, thresholds, settings.observer.hysteresis);
    this.followObserver();
  }

  pinLevel(level: number | undefined): void {
    this.pinnedLevel = level;
    this.retry = { atTurn: 0, wait: 1 };
    this.followObserver();
  }

  /** Runs at `level` from now on, or at the finest level short of it for which all alibis are found. */
  setLevel(level: number): Failure | undefined {
    if (!Number.isInteger(level) || level < 1 || level > this.ground.levels.length) {
      throw new RangeError(`there is no level ${level}; this world has ${this.ground.levels.length}`);
    }
    if (this.proposal) throw new Error('accept or deny the proposed turn before changing the level');
    if (level <= this.level) {
      this.level = level;
      this.failure = undefined;
      return undefined;
    }
    // A refinement that is stopped counts as failed, so that the next reading does not start it again at once.
    this.retry = { atTurn: this.history.roots.length + this.retry.wait, wait: this.retry.wait * 2 };
    this.failure = this.refiner.refineTo(level);
    this.level = this.failure?.turn.level ?? level;
    if (!this.failure) this.retry = { atTurn: 0, wait: 1 };
    return this.failure;
  }

  /** Proposes the next turn: a chosen one, or the given actions, which must make a turn in the present state. */
  propose(dictated?: readonly GroundAction[]): Turn {
    if (this.proposal && !dictated) return this.proposal;
    const { running, state, history } = this;
    const random = new Random(this.seed, history.roots.length, this.denials);
    const actions = dictated ?? chooseTurn(running, state, random, this.controlled);
    this.proposal = history.preview({
      level: this.level,
      start: history.time,
      end: history.time + running.level.turnSeconds,
      actions,
      after: running.after(state, actions),
      observability: this.observation?.observability,
    });
    return this.proposal;
  }

  accept(): Turn {
    const turn = this.history.addRoot(this.takeProposal());
    this.denials = 0;
    return turn;
  }

  /** Rolls the proposed turn back. The next proposal is chosen afresh. */
  deny(): void {
    this.takeProposal();
    this.denials++;
  }

  step(dictated?: readonly GroundAction[]): Turn {
    this.propose(dictated);
    return this.accept();
  }

  private followObserver(): void {
    const level = this.pinnedLevel ?? this.wanted;
    if (!this.proposal && (level <= this.level || this.history.roots.length >= this.retry.atTurn)) this.setLevel(level);
  }

  private takeProposal(): Turn {
    const { proposal } = this;
    if (!proposal) throw new Error('no turn is proposed');
    this.proposal = undefined;
    return proposal;
  }
}
