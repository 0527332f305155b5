import { type Job, UNWATCHED } from '../../jobs/job';
import { levelFor, observe } from '../../lod/observability';
import { roundedTime } from '../../project/clock';
import type { Horizon } from '../../project/horizon-schema';
import type { Project } from '../../project/project';
import type { GroundAction, State } from '../../task/task';
import { Random } from '../random';
import type { Observation, OutsideChange, Reading } from '../views';
import type { GroundLevel } from './ground-level';
import type { GroundWorld } from './ground-world';
import { History, type Turn } from './history';
import { forgetBeyond } from './horizon/forgetting';
import { mergedUntil } from './horizon/past';
import { Intent } from './life/intent';
import type { LevelLife } from './life/level-life';
import type { Revelation } from './refinement/claims';
import { type Errand, type Failure, HistoryRefiner } from './refinement/history-refiner';
import { Recollection } from './refinement/recollection';
import { Rehearsal } from './refinement/rehearsal';
import { chooseTurn } from './turn-choice';

export interface RunOptions {
  /** The project's by default. */
  seed?: number;
  job?: Job;
  /** Ignores the project's horizon. */
  remembersAll?: boolean;
}

/** What decides a run's next steps, beside its history. */
export interface Drift {
  /** The level that the observer calls for. */
  wanted: number;
  /** Proposals denied since the last turn. */
  denials: number;
  /** Later turns may make an alibi possible, so a failed refinement is tried again, ever more rarely. */
  retryAtTurn: number;
  retryWait: number;
}

/** A level's turns keep to their own beat, so the first one after a finer level may be short. */
export function endOfTurn(start: number, turnSeconds: number): number {
  return roundedTime((Math.floor(start / turnSeconds + 1e-3) + 1) * turnSeconds);
}

/** One run of a planning world: a pure function of its project, its seed and the calls made here. */
export class PlanningWorld {
  readonly seed: number;
  readonly job: Job;
  readonly intent: Intent;
  readonly drift: Drift = { wanted: 1, denials: 0, retryAtTurn: 0, retryWait: 1 };
  /** They bind every alibi that is still to be found. */
  readonly revelations: Revelation[] = [];
  history: History;
  /** The level that is running. */
  level = 1;
  observation: Observation | undefined;
  /** The level to run at, whatever the observer does. */
  pinnedLevel: number | undefined;
  /** The turn that is being shown. It is not in the history until it is accepted. */
  proposal: Turn | undefined;
  /** Why the world runs coarser than it was asked to. */
  failure: Failure | undefined;
  remembersAll: boolean;
  private refiner: HistoryRefiner;
  private rehearsal: Rehearsal | undefined;
  private recollection: Recollection | undefined;

  constructor(
    public ground: GroundWorld,
    { seed = ground.project.settings.seed, job = UNWATCHED, remembersAll = false }: RunOptions = {},
  ) {
    this.seed = seed;
    this.job = job;
    this.remembersAll = remembersAll;
    this.intent = new Intent(job);
    this.history = new History(ground);
    this.refiner = new HistoryRefiner(ground, this.history, job);
  }

  get project(): Project {
    return this.ground.project;
  }

  get horizon(): Horizon | undefined {
    return this.remembersAll ? undefined : this.project.settings.horizon;
  }

  get running(): GroundLevel {
    return this.ground.levels[this.level - 1];
  }

  get life(): LevelLife {
    return this.ground.lives[this.level - 1];
  }

  get state(): State {
    return this.life.atTime(this.history.stateAt(this.level), this.history.time);
  }

  /** Agents that wait in a pool or have retired. */
  get absent(): ReadonlySet<string> {
    return this.history.footingAt(this.level).absent;
  }

  isBusy(agent: string): boolean {
    return (this.history.busyUntil.get(agent) ?? 0) > this.history.time;
  }

  /** Takes a reading, and changes the level if it calls for that. While a turn is proposed the level waits. */
  observe(reading: Reading): void {
    const { levels, settings } = this.project;
    this.observation = observe(reading, settings.observer);
    const thresholds = levels.map((level) => level.observability);
    const { observability } = this.observation;
    this.drift.wanted = levelFor(observability, this.drift.wanted, thresholds, settings.observer.hysteresis);
    this.followObserver();
  }

  pinLevel(level: number | undefined): void {
    this.pinnedLevel = level;
    this.setRetry(0, 1);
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
    this.setRetry(this.history.turnCount + this.drift.retryWait, this.drift.retryWait * 2);
    this.failure = this.explain({ level, isArrival: true });
    this.level = this.failure?.turn.level ?? level;
    if (!this.failure) this.setRetry(0, 1);
    return this.failure;
  }

  /**
   * Works ahead on the alibis that `setLevel(level)` needs, until the time is up, and says whether it is done. It never
   * changes the run. Turns may go on between two calls; what they do not outdate is kept.
   */
  prepare(level: number, isTimeUp: () => boolean): boolean {
    const errand = this.errandFor({ level, isArrival: true });
    if (!this.history.isBehind(level)) return true;
    if (!this.rehearsal?.isFor(errand)) {
      if (isTimeUp()) return false;
      this.recollection ??= new Recollection();
      this.rehearsal = new Rehearsal(this.ground, this.history, errand, this.job, this.recollection);
    }
    if (!isTimeUp()) this.rehearsal.goOn(isTimeUp);
    return this.rehearsal.isOver;
  }

  /** Finds alibis without changing the level that runs. */
  explain(asked: Omit<Errand, 'revelations' | 'merging'>): Failure | undefined {
    const { ground, history, job, rehearsal, recollection } = this;
    const errand = this.errandFor(asked);
    if (!history.isBehind(errand.level)) return undefined;
    this.rehearsal = undefined;
    if (errand.isArrival) this.recollection = undefined;
    if (rehearsal?.isFor(errand)) return rehearsal.perform();
    const refiner = recollection ? new HistoryRefiner(ground, history, job, undefined, recollection) : this.refiner;
    return refiner.refine(errand);
  }

  /**
   * Proposes the next turn: a chosen one, or the `dictated` actions, which must make a turn in the present state.
   * Those of them that are `told` must be held by every alibi.
   */
  propose(dictated?: readonly GroundAction[], told?: readonly GroundAction[]): Turn {
    if (this.proposal && !dictated) return this.proposal;
    const { running, life, state, history } = this;
    const actions = dictated ?? this.choose();
    const end = endOfTurn(history.time, running.level.turnSeconds);
    this.proposal = history.preview({
      level: this.level,
      start: history.time,
      end,
      actions,
      told,
      after: life.setTime(running.afterTurn(state, actions), end),
      observability: this.observation?.observability,
    });
    return this.proposal;
  }

  /** The actions that the agents would choose next, around some that are `forced`, while those that are `idle` rest. */
  choose(forced?: readonly GroundAction[], idle: readonly string[] = []): GroundAction[] {
    const { running, life, state, history, absent } = this;
    const { controlled } = this.project.settings;
    const busy = [...history.busyUntil.keys()].filter((agent) => this.isBusy(agent));
    const random = new Random(this.seed, history.turnCount, this.drift.denials);
    const barred = absent.size > 0 ? running.lanes.actionsNaming(absent) : undefined;
    return chooseTurn(running, state, random, [...controlled, ...busy, ...idle], {
      forced,
      barred,
      idleWeight: life.habits.idleWeight,
      weights: life.weights,
      weightOf: (action) => life.weightOf(action, state),
      steering: this.intent.steering({ life, state, time: history.time, absent, barred }),
    });
  }

  /** Adds the proposed turn to the history, and after it the rules that fire and the facts that fade. */
  accept(): Turn {
    const { level, start, end, actions, told, after, observability } = this.takeProposal();
    const turn = this.history.addRoot({ level, start, end, actions, told, after, observability });
    this.drift.denials = 0;
    this.rehearsal = undefined;
    const { expiries } = this.history.footingAt(this.level);
    for (const happening of this.ground.upkeeps[level - 1].happenings(after, expiries, start, end))
      this.record(happening.change, happening.after);
    this.forget();
    return turn;
  }

  /** Rolls the proposed turn back. The next proposal is chosen afresh. */
  deny(): void {
    this.takeProposal();
    this.drift.denials++;
  }

  step(dictated?: readonly GroundAction[]): Turn {
    this.propose(dictated);
    return this.accept();
  }

  /** Adds an outside change that led to a state of `level`. */
  record(change: OutsideChange, after: State, level = this.level): Turn {
    const { time } = this.history;
    return this.history.addRoot({ level, start: time, end: time, actions: [], change, after });
  }

  /** Goes on with the same history on another grounding of the project. */
  adopt(ground: GroundWorld, history: History): void {
    this.ground = ground;
    this.history = history;
    this.refiner = new HistoryRefiner(ground, history, this.job);
    this.rehearsal = undefined;
    this.recollection = undefined;
    const turn = this.failure && history.find(this.failure.turn.id);
    this.failure = this.failure && turn && { ...this.failure, turn };
  }

  private errandFor(asked: Omit<Errand, 'revelations' | 'merging'>): Errand {
    const { horizon, project, history, revelations } = this;
    const merging = horizon && { until: mergedUntil(project, horizon, history.time), together: horizon.together };
    return { ...asked, revelations, merging };
  }

  private forget(): void {
    const { horizon, ground, history, revelations, refiner } = this;
    if (!horizon) return;
    forgetBeyond(horizon, { ground, history, revelations, refinerFrom: (level) => refiner.refinerFrom(level) });
    if (!this.failure || history.find(this.failure.turn.id)) return;
    this.failure = undefined;
    this.setRetry(0, 1);
  }

  private followObserver(): void {
    const level = this.pinnedLevel ?? this.drift.wanted;
    if (!this.proposal && (level <= this.level || this.history.turnCount >= this.drift.retryAtTurn))
      this.setLevel(level);
  }

  private setRetry(retryAtTurn: number, retryWait: number): void {
    Object.assign(this.drift, { retryAtTurn, retryWait });
  }

  private takeProposal(): Turn {
    const { proposal } = this;
    if (!proposal) throw new Error('no turn is proposed');
    this.proposal = undefined;
    return proposal;
  }
}
