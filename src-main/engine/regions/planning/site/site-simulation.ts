/**
 * The contract for running one site. These words are used throughout `regions/planning`:
 *
 * - An *entry* of the history is a turn, which has actions and takes time, or an outside change, which takes none.
 * - The *running level* is the level at which new turns are chosen. Level 1 is the coarsest.
 * - A *rise* is a switch to a finer level. It needs an alibi for every coarser entry that is still *waiting* for one.
 * - An *alibi* is a list of turns at the next finer level that leads to the same outcome as a coarse turn.
 * - A *told* action was forced by the designer or chosen by a player. Every alibi must contain it.
 * - An *anchor* sets a finer state that fits the coarse one, without any actions that lead there.
 */

import { type Job, UNWATCHED } from '../../../base/job';
import type { Paced } from '../../../base/paced';
import type { Call } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { LevelCondition, LevelEffect, Project } from '../../../project/project';
import type { Horizon } from '../../../project/settings/horizon-schema';
import type { Snapshot } from '../../../project/snapshot';
import type { SiteControl } from '../control/site-control';
import type { SavedGroundedRun } from '../formats/grounded-run';
import type { SavedSimulation } from '../formats/saved-simulation';
import type { Changeable } from './changeable';
import type { KeptPast, PastAction, PastReader } from './past-reader';
import type { SiteFocus } from './site-focus';
import type { SiteState } from './site-state';
import type { AlibiFailure, SiteHistory, SiteTurn } from './site-turn';
import type { GoalFailure, OutsideChange } from './views';

/** The two figures from which the cost of running a level is estimated. */
export interface LevelSize {
  groundActions: number;
  turnSeconds: number;
}

/** A condition that is declared to have held at the end of the turn that ended at `time`. Alibis must satisfy it. */
export interface Revelation {
  time: number;
  condition: LevelCondition;
}

export interface SimulationOptions {
  /** The seed of all random choices. It defaults to the project's seed. */
  seed?: number;
  job?: Job;
  /** If true, the history forgets nothing, whatever the project's horizon and however much memory that takes. */
  remembersAll?: boolean;
  /** Roughly how much memory the histories of all the project's sites may take together. The default is 64 MB. */
  historyBytes?: number;
}

/** The memory for the histories of all sites of a run, and the least that one site gets. */
const HISTORY_BYTES = { all: 64 * 2 ** 20, site: 2 ** 18 };

/** Returns the bytes that the history of one site may take. */
export function historyShare(
  { geography }: Project,
  { remembersAll, historyBytes = HISTORY_BYTES.all }: SimulationOptions,
): number {
  if (remembersAll) return Number.POSITIVE_INFINITY;
  return Math.max(historyBytes / geography.sites.length, Math.min(historyBytes, HISTORY_BYTES.site));
}

/** The counters that influence a run's next steps but are not part of its history. They are saved with the run. */
export interface Drift {
  /** The number of proposals that were denied since the last turn. It changes the seed of the next proposal. */
  denials: number;
  /**
   * Later turns may make an alibi possible, so a failed rise is tried again at this turn count. The wait doubles each
   * time.
   */
  retryAtTurn: number;
  retryWait: number;
}

/** What a designer, a script or a game has decided about the next turn. */
export interface TurnEdit {
  /** All actions of the turn, including the told ones. If this is absent, the other agents choose around `told`. */
  actions?: readonly Call[];
  /** The actions that were forced. Every alibi must contain them. */
  told: readonly Call[];
  /** The agents whose action was denied. They do nothing in this turn. */
  resting: readonly string[];
  /** The actions of the proposals that this one has replaced. They may still be denied. */
  shown?: readonly Call[];
}

/** A call that cannot be part of the next turn, and a sentence that says why. */
export interface CallFault {
  call: Call;
  fault: string;
}

/**
 * Returns the end of the turn that begins at `start`. A level's turns end at multiples of its turn length, so its first
 * turn after a finer level ran may be short.
 */
export function endOfTurn(start: number, turnSeconds: number): number {
  return roundedTime((Math.floor(start / turnSeconds + 1e-3) + 1) * turnSeconds);
}

/**
 * One run of one site. It is a pure function of its project, its seed and the calls made on it. `GroundedSimulation`
 * and `LiftedSimulation` implement it, and `openSimulation` picks one of them. A turn or a state may only be passed to
 * the simulation that it came from.
 *
 * These methods take input that is already parsed. The functions in `directing/` and `inspection/query.ts` check the
 * user's text and then call them.
 */
export abstract class SiteSimulation {
  readonly seed: number;
  readonly job: Job;
  readonly drift: Drift = { denials: 0, retryAtTurn: 0, retryWait: 1 };
  /** The level that is running. */
  level = 1;
  /** How well the observer perceives the site. It is only noted on the turns, for the timeline. */
  protected observability: number | undefined;
  /** This is set while a missing alibi keeps the site at a coarser level than was asked for. */
  failure: AlibiFailure | undefined;
  /** Only a project with an errand level can give some agents the finest level and leave the rest coarse. */
  readonly focus: SiteFocus | undefined = undefined;
  /** This is told of a turn that was ended early, because the level or the focus changes or a change follows it. */
  onShortTurn: ((turn: SiteTurn) => void) | undefined;

  abstract readonly project: Project;
  abstract readonly history: SiteHistory;
  /** What a game has asked of the site. Call `beforeSteering` before you change anything in it but its watches. */
  abstract readonly control: SiteControl;
  /** The next turn, if one has been proposed. It enters the history only when it is accepted. */
  abstract proposal: SiteTurn | undefined;
  /** The agents that are not at the site: they wait in a pool, have retired or are travelling. */
  abstract readonly absent: ReadonlySet<string>;
  /** True if some action has no agent. */
  abstract readonly worldActs: boolean;
  /** The size of each level, from which its cost is estimated until it has been measured. */
  abstract readonly levelSizes: LevelSize[];
  /**
   * True if the finest level is known at every moment without a search. Such a simulation runs many turns in one call
   * more cheaply than one at a time.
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

  /** The length of a turn of the running level, in world seconds. */
  get turnSeconds(): number {
    return this.project.levels[this.level - 1].turnSeconds;
  }

  /** The world time at which the turn under way ends. */
  get turnEnd(): number {
    return endOfTurn(this.history.time, this.turnSeconds);
  }

  /** Lists the agents that exist at a level, including absent ones. */
  abstract agentsAt(level: number): readonly string[];

  /** Returns the world time until which the agent's last action keeps it busy. */
  abstract busyUntil(agent: string): number;

  isBusy(agent: string): boolean {
    return this.busyUntil(agent) > this.history.time;
  }

  /** Returns the level at which an agent runs: the finest if it is in focus, and otherwise the site's. */
  levelOf(agent: string): number {
    return this.focus?.has(agent) ? this.project.levels.length : this.level;
  }

  /** Lists the objects that may be places. */
  placeNames(): string[] {
    const { domain, problem } = this.project.levels[this.project.levels.length - 1];
    return [...domain.constants, ...problem.objects].map(({ name }) => name);
  }

  /** Continues with an edited project. The edit must not change how the project runs. */
  abstract takeProject(project: Project): void;

  // Levels

  /**
   * Switches to `level`. A finer level needs alibis first. If one is missing, the site runs at the finest level that
   * could be reached, and the failure is returned.
   */
  abstract setLevel(level: number): AlibiFailure | undefined;

  /**
   * Works ahead on the alibis that `setLevel(level)` will need, until `isTimeUp` returns true. Returns whether the work
   * is finished. Calling it never changes the outcome of the run.
   */
  abstract prepare(level: number, isTimeUp: () => boolean): boolean;

  /** Lists the entries of the running level that need an alibi before a finer level can run. */
  abstract awaitingRise(): readonly SiteTurn[];

  // Turns

  /** Proposes the turn that the agents choose, unless one is proposed already. */
  abstract propose(): SiteTurn;

  /** Proposes an edited turn in place of any that is proposed. Check its calls with `faultOf` first. */
  abstract proposeEdited(edit: TurnEdit): SiteTurn;

  /** Returns a function that restores the present proposal, and everything that choosing another one would change. */
  abstract markProposal(): () => void;

  /** Returns the first call that cannot run in the next turn together with the calls before it, and the reason. */
  abstract faultOf(calls: readonly Call[]): CallFault | undefined;

  /** Throws a `Refusal` if these calls, were they forced in the next turn, could not be part of any alibi. */
  abstract requireExplainable(calls: readonly Call[]): void;

  /** Adds the proposed turn to the history, followed by the rules that fire and the facts that fade at its end. */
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
  noteObservability(observability: number | undefined): void {
    this.observability = observability;
  }

  /** Rolls the proposed turn back. The next proposal is chosen afresh. */
  deny(): void {
    if (!this.proposal) throw new Error('no turn is proposed');
    this.proposal = undefined;
    this.drift.denials++;
  }

  /** Runs one turn: the proposed one, or else the one that the agents choose. */
  abstract step(): SiteTurn;

  /** Runs turns until the history has reached a world time. */
  abstract runTo(time: number): void;

  /** Tells whether `catchUp` has anything to run. */
  mayCatchUp(_time: number): boolean {
    return false;
  }

  /**
   * Runs as much of the turn under way as is over by a time, if it consists of finer turns that need no search. The turn
   * then goes on, and comes out the same as if it had run in one piece.
   */
  catchUp(_time: number): void {}

  /**
   * Works ahead on the plans for the next turn, until `mustStop` says so. That is told how many agents still wait.
   * Returns whether the work is finished. Calling it never changes the outcome of the run.
   */
  thinkAhead(_mustStop: (waiting: number) => boolean): boolean {
    return true;
  }

  /** Ends the turn under way early, at `time`, and returns that short turn. Returns `undefined` if it cannot be cut. */
  abstract cutTurn(time: number): SiteTurn | undefined;

  // Outside changes

  /**
   * Applies an outside change now. `effect` is the change's text, parsed. Throws a `Refusal`, and changes nothing, if
   * the change cannot be applied.
   */
  abstract applyChange(change: OutsideChange, effect: LevelEffect): SiteTurn;

  /**
   * Records that a condition held at a remembered time. Throws a `Refusal` if no story is found in which it did.
   */
  abstract applyRevelation(revelation: Revelation): SiteTurn;

  /** Runs `work` with a revelation in force for all alibis. The revelation stays in force unless `work` throws. */
  abstract boundBy<Result>(revelation: Revelation, work: () => Result): Result;

  /** Sets the state of the snapshot's level directly, without any actions that lead there. */
  abstract jumpTo(snapshot: Snapshot): SiteTurn;

  /** Lists the changeable basic facts and numbers that name an agent. Facts that do not hold now may be left out. */
  abstract changeableAbout(agent: string): Changeable;

  /** Gives an agent a goal that takes priority over the project's goals. Passing `undefined` removes it. */
  abstract setFirstGoal(agent: string, goal: LevelCondition | undefined): void;

  // A game's part

  /**
   * Does an action of the finest level now, and fires the rules that it sets off. Returns the changes that entered the
   * history. Throws a `Refusal`, and changes nothing, if the action cannot run. `since` is when a walk began.
   */
  abstract perform(call: Call, since?: number): OutsideChange[];

  /** Applies a change of the kind `supply`, whose effect `supplyEffect` has written. */
  abstract supply(change: OutsideChange & { effect: string }): void;

  /** Lists the facts of a supplied predicate. The finest level must be known up to now. */
  abstract suppliedFacts(predicate: string): Call[];

  /** Returns the value of a supplied number, or NaN if it has none. The finest level must be known up to now. */
  abstract suppliedValue(fluent: Call): number;

  /** Makes the run the same whether or not the next turn was looked at before `control` is changed. */
  beforeSteering(): void {}

  // The present and the past

  /** Returns the present state, by default at the running level. For a finer level, call `lookBack` first. */
  abstract present(level?: number): SiteState;

  /**
   * Tells whether a condition holds now at every level that is up to date with the latest turn, and asks nothing at the
   * finer ones that only a controlled agent could bring about.
   */
  abstract holdsAsFarAsKnown(condition: LevelCondition): boolean;

  /** Returns the state just before or just after a turn, at the turn's own level. */
  abstract stateBeside(turn: SiteTurn, side: 'before' | 'after'): SiteState;

  /**
   * Returns the state after a turn, at its own level or a coarser one. Without a turn, returns the earliest remembered
   * state.
   */
  abstract stateAfter(turn: SiteTurn | undefined, level: number): SiteState;

  /** Returns a level's state at a world time. `latest` is the last turn that ends by then, if one is remembered. */
  abstract stateAtTime(time: number, level: number, latest: SiteTurn | undefined): SiteState;

  /** Returns the oldest entry of a level that has no alibi. Finer levels know nothing from that entry on. */
  abstract firstUnexplained(level: number): SiteTurn | undefined;

  /** Finds the alibis down to `level` for the time up to `until`, without changing the running level. */
  abstract lookBack(level: number, until?: number): AlibiFailure | undefined;

  /**
   * Keeps the past as it stands. For the run this is the same as `lookBack` to the finest level, but the alibis are only
   * owed, until something needs them or `findOwedAlibis` has found them.
   */
  abstract keepPast(until: number): KeptPast<SiteSimulation>;

  get owesAlibis(): boolean {
    return false;
  }

  /** Whether the next turn would first have to find the alibis that are owed. */
  get isHeldUp(): boolean {
    return false;
  }

  /** Works until time is up, and says whether no alibi is owed any more. */
  findOwedAlibis(_isTimeUp: () => boolean): boolean {
    return true;
  }

  abstract reader(): PastReader;

  /** Lists what an agent did or took part in, in order and in the finest detail that is known so far. */
  abstract actionsWith(agent: string, from: number, to: number): PastAction[];

  /**
   * Explains why the actions of an alibi were added. The result has a list for each turn of the alibi, with a reason or
   * `undefined` for each action of `agents` (by default, of all agents).
   */
  abstract reasonsIn(holder: SiteTurn, agents?: ReadonlySet<string>): (string | undefined)[][];

  /** Returns the share of a turn's outcome that its alibi agrees with, from 0 to 1. */
  abstract accuracyOf(holder: SiteTurn): number;

  /**
   * Returns the project's counters up to `until` (by default, now), including forgotten time. A counter is `null` if no
   * level that the run has reached can count it.
   */
  abstract counters(until?: number): Map<string, number | null>;

  /** Lists the goals that agents could find no plan for. */
  abstract failedGoals(): GoalFailure[];

  // Copies

  /**
   * Returns the run as plain data. A proposed turn is not saved, since the restored run proposes the same one again.
   */
  abstract save(): SavedSimulation;

  /** Works like `save`. It copies at once what can still change, so the run may go on while the work is done. */
  abstract saving(): Paced<SavedSimulation>;

  /**
   * Returns a new run that shares this history up to `turn` and is independent from there. Without a turn it starts
   * afresh.
   */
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
}

type SavedHead = Pick<SavedGroundedRun, 'kind' | 'project' | 'levels' | 'seed' | 'level'>;

/** Returns the fields that saved runs of every format have in common. */
export function savedHead({ project, seed, level }: SiteSimulation): SavedHead {
  const levels = project.levels.map(({ domainFile }) => domainFile);
  return { kind: 'run', project: project.name, levels, seed, level };
}
