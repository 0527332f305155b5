import { type Job, UNWATCHED } from '../../../base/job';
import type { Call } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { LevelCondition, LevelEffect, Project } from '../../../project/project';
import type { Horizon } from '../../../project/settings/horizon-schema';
import type { Snapshot } from '../../../project/snapshot';
import { levelFor, observe } from '../../../world/detail/observability';
import type { SavedGroundedRun } from '../formats/grounded-run';
import type { SavedSimulation } from '../formats/saved-simulation';
import type { Changeable } from './changeable';
import type { SiteState } from './site-state';
import type { AlibiFailure, SiteHistory, SiteTurn } from './site-turn';
import type { GoalFailure, Observation, OutsideChange, SensorReading } from './views';

export interface LevelSize {
  groundActions: number;
  turnSeconds: number;
}

/** A condition that held at the end of the turn that ended at `time`. */
export interface Revelation {
  time: number;
  condition: LevelCondition;
}

export interface SimulationOptions {
  /** The project's by default. */
  seed?: number;
  job?: Job;
  /** Forgets nothing, whatever the project's horizon and the memory that it takes. */
  remembersAll?: boolean;
  /** About how much memory the histories of all sites of the project may take together (64 MB). */
  historyBytes?: number;
}

/** The memory for the histories of all sites of a run, and the least that one site gets. */
const HISTORY_BYTES = { all: 64 * 2 ** 20, site: 2 ** 18 };

/** The memory for the history of one site. */
export function historyShare(
  { geography }: Project,
  { remembersAll, historyBytes = HISTORY_BYTES.all }: SimulationOptions,
): number {
  if (remembersAll) return Number.POSITIVE_INFINITY;
  return Math.max(historyBytes / geography.sites.length, Math.min(historyBytes, HISTORY_BYTES.site));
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

/** What a designer, a script or a game has decided about the next turn. */
export interface TurnEdit {
  /** All its actions, those that are told included. Without them, the other agents choose around what is told. */
  actions?: readonly Call[];
  /** The actions that were forced. Every alibi holds them. */
  told: readonly Call[];
  /** The agents whose action was denied. They idle. */
  resting: readonly string[];
}

/** A call that cannot be part of the next turn, and a sentence that says why. */
export interface CallFault {
  call: Call;
  fault: string;
}

/** An action that an agent did or took part in, with the turn that holds it. */
export interface PastAction {
  call: Call;
  turnId: number;
  level: number;
  /** World seconds. */
  time: number;
}

/** A level's turns keep to their own beat, so the first one after a finer level may be short. */
export function endOfTurn(start: number, turnSeconds: number): number {
  return roundedTime((Math.floor(start / turnSeconds + 1e-3) + 1) * turnSeconds);
}

/**
 * One run of one site: a pure function of its project, its seed and the calls made here. The library, the window and
 * the command line know a world only as this. `GroundedSimulation` grounds its levels and searches for alibis, `LiftedSimulation`
 * does neither, and `openSimulation` picks one. Turns and states that are passed to a world must be its own.
 *
 * Users' text is checked in `directing.ts`, `revealing.ts` and `query.ts`, which then call the methods here.
 */
export abstract class SiteSimulation {
  readonly seed: number;
  readonly job: Job;
  readonly drift: Drift = { wanted: 1, denials: 0, retryAtTurn: 0, retryWait: 1 };
  /** The level that is running. */
  level = 1;
  observation: Observation | undefined;
  /** The level to run at, whatever the observer does. */
  pinnedLevel: number | undefined;
  /** Why the world runs coarser than it was asked to. */
  failure: AlibiFailure | undefined;

  abstract readonly project: Project;
  abstract readonly history: SiteHistory;
  /** The turn that is being shown. It is not in the history until it is accepted. Clear it to withdraw it. */
  abstract proposal: SiteTurn | undefined;
  /** Agents that wait in a pool, have retired or are travelling. */
  abstract readonly absent: ReadonlySet<string>;
  /** Whether some action has no agent. */
  abstract readonly worldActs: boolean;
  /** By level, what its cost is estimated from until it has been measured. */
  abstract readonly levelSizes: LevelSize[];
  /**
   * Whether the finest level is known at every moment, with no search. Such a world runs many turns at once more
   * cheaply than one by one.
   */
  abstract readonly knowsFinest: boolean;

  constructor(
    project: Project,
    readonly options: SimulationOptions,
  ) {
    this.seed = options.seed ?? project.settings.seed;
    this.job = options.job ?? UNWATCHED;
  }

  get horizon(): Horizon | undefined {
    return this.options.remembersAll ? undefined : this.project.settings.horizon;
  }

  /** How long a turn of the running level lasts. */
  get turnSeconds(): number {
    return this.project.levels[this.level - 1].turnSeconds;
  }

  /** When the turn that is under way ends. */
  get turnEnd(): number {
    return endOfTurn(this.history.time, this.turnSeconds);
  }

  /** The agents that exist at a level, absent ones included. */
  abstract agentsAt(level: number): readonly string[];

  /** The world time until which an agent's last action keeps it busy. */
  abstract busyUntil(agent: string): number;

  isBusy(agent: string): boolean {
    return this.busyUntil(agent) > this.history.time;
  }

  /** Goes on with an edited project that runs like the present one. */
  abstract takeProject(project: Project): void;

  // Levels

  /** Takes a reading, and changes the level if it calls for that. While a turn is proposed the level waits. */
  observe(reading: SensorReading): void {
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
  abstract setLevel(level: number): AlibiFailure | undefined;

  /**
   * Works ahead on the alibis that `setLevel(level)` needs, until the time is up, and says whether it is done. It never
   * changes the run.
   */
  abstract prepare(level: number, isTimeUp: () => boolean): boolean;

  /** The entries of the running level that a rise would explain. */
  abstract awaitingRise(): readonly SiteTurn[];

  // Turns

  /** Proposes the turn that the agents choose, unless one is proposed already. */
  abstract propose(): SiteTurn;

  /** Proposes another turn in place of any that is proposed. `faultOf` must have no objection to its calls. */
  abstract proposeEdited(edit: TurnEdit): SiteTurn;

  /** Returns a function that puts the proposal, and all that choosing it has touched, back as it is now. */
  abstract markProposal(): () => void;

  /** The first of the calls that cannot be part of the next turn beside those before it. */
  abstract faultOf(calls: readonly Call[]): CallFault | undefined;

  /** Throws a `Refusal` where no alibi could hold these calls, were they told in the next turn. */
  abstract requireExplainable(calls: readonly Call[]): void;

  /** Adds the proposed turn to the history, and after it the rules that fire and the facts that fade. */
  abstract accept(): SiteTurn;

  /** Forgets the proposed turn, if there is one. The same turn is proposed again unless something changes. */
  withdraw(): void {
    this.proposal = undefined;
  }

  /** Lets the next rise be tried at once, even if the last one failed. */
  allowRetry(): void {
    this.setRetry(0, 1);
  }

  /** The turns that run from now on are marked with this. */
  noteObservability(observability: number): void {
    this.observation = { proximity: 0, visibility: 0, observability };
  }

  /** Rolls the proposed turn back. The next proposal is chosen afresh. */
  deny(): void {
    if (!this.proposal) throw new Error('no turn is proposed');
    this.proposal = undefined;
    this.drift.denials++;
  }

  /** Takes the proposed turn, or else the one that the agents choose. */
  abstract step(): SiteTurn;

  /** Takes turns until the history has reached a world time. */
  abstract runTo(time: number): void;

  /** Ends the turn under way early, by a world time within it, and gives that short turn. Not every world can. */
  abstract cutTurn(time: number): SiteTurn | undefined;

  // Outside changes

  /** Applies a change now. `effect` is its text, read. Throws a `Refusal`, and changes nothing, where it cannot. */
  abstract applyChange(change: OutsideChange, effect: LevelEffect): SiteTurn;

  /** Binds the past to a condition at the end of the turn that a remembered time falls in, or throws a `Refusal`. */
  abstract applyRevelation(revelation: Revelation): SiteTurn;

  /** Holds all alibis to a revelation from now on, unless `work` throws. */
  abstract boundBy<Result>(revelation: Revelation, work: () => Result): Result;

  /** Puts the world into a state at its level, with no story of how. */
  abstract jumpTo(snapshot: Snapshot): SiteTurn;

  /** The basic facts and numbers that name an agent and can change. It may leave out facts that do not hold now. */
  abstract changeableAbout(agent: string): Changeable;

  /** Gives an agent a goal that goes before those of the project, or takes that away. */
  abstract setFirstGoal(agent: string, goal: LevelCondition | undefined): void;

  // The present and the past

  /** The state now, by default at the running level. A finer level must have its alibis; see `lookBack`. */
  abstract present(level?: number): SiteState;

  /** Whether a condition holds now at every level that knows the latest turn. */
  abstract holdsAsFarAsKnown(condition: LevelCondition): boolean;

  /** The state on one side of a turn, at the turn's level. */
  abstract stateBeside(turn: SiteTurn, side: 'before' | 'after'): SiteState;

  /** The state after a turn or, without one, where memory begins, at the turn's level or a coarser one. */
  abstract stateAfter(turn: SiteTurn | undefined, level: number): SiteState;

  /** A level's state at a world time, which `latest` is the last turn to end by. Without it, none is remembered. */
  abstract stateAtTime(time: number, level: number, latest: SiteTurn | undefined): SiteState;

  /** The oldest entry of a level that has no alibi. Finer levels know nothing of it and of later time. */
  abstract firstUnexplained(level: number): SiteTurn | undefined;

  /** Finds the alibis down to a level, up to a world time, without changing the level that runs. */
  abstract lookBack(level: number, until?: number): AlibiFailure | undefined;

  /** What an agent did or took part in, in order, in the finest detail that is known so far. */
  abstract actionsWith(agent: string, from: number, to: number): PastAction[];

  /** For each turn of a turn's alibi, why each action of `agents` (by default, of all) was added, if it was. */
  abstract reasonsIn(holder: SiteTurn, agents?: ReadonlySet<string>): (string | undefined)[][];

  /** The share of a turn's outcome with which its alibi agrees. */
  abstract accuracyOf(holder: SiteTurn): number;

  /**
   * The project's counters, forgotten time included, by default up to now. One that no level of the run has a word for
   * is `null`.
   */
  abstract counters(until?: number): Map<string, number | null>;

  /** The goals that agents found out of their reach. */
  abstract failedGoals(): GoalFailure[];

  // Copies

  /** A proposed turn is not part of it; the restored run proposes the same one again. */
  abstract save(): SavedSimulation;

  /** Another run that shares the history up to a turn, or none of it, and then goes its own way. */
  abstract fork(turn: SiteTurn | undefined, seed?: number): SiteSimulation;

  protected requireLevel(level: number): void {
    const { length } = this.project.levels;
    if (!Number.isInteger(level) || level < 1 || level > length)
      throw new RangeError(`there is no level ${level}; this world has ${length}`);
    if (this.proposal) throw new Error('accept or deny the proposed turn before changing the level');
  }

  protected setRetry(retryAtTurn: number, retryWait: number): void {
    Object.assign(this.drift, { retryAtTurn, retryWait });
  }

  private followObserver(): void {
    const level = this.pinnedLevel ?? this.drift.wanted;
    if (!this.proposal && (level <= this.level || this.history.turnCount >= this.drift.retryAtTurn))
      this.setLevel(level);
  }
}

type SavedHead = Pick<
  SavedGroundedRun,
  'kind' | 'project' | 'levels' | 'seed' | 'level' | 'pinnedLevel' | 'observation'
>;

/** What the saved runs of every format begin with. */
export function savedHead({ project, seed, level, pinnedLevel, observation }: SiteSimulation): SavedHead {
  const levels = project.levels.map(({ domainFile }) => domainFile);
  return { kind: 'run', project: project.name, levels, seed, level, pinnedLevel, observation };
}
