/**
 * The `Simulator` is the only way into the subfolders, except that grounded levels use the planner too. From the bottom
 * up:
 *
 * - `model/` numbers a project's objects, tables, actions and goals.
 * - `state/` has the tables of facts and numbers, `code/` generates JavaScript that works on them, and `machine/` joins
 *   the two.
 * - `planning/` finds a plan for one agent, by trying actions on the machine and undoing them.
 * - `agents/` has the state of each agent and what it waits for, and `errands/` joins an agent's steps into trips.
 * - `history/` logs what happened, `running/` has the loop that runs the turns, and `saving/` saves and forks a run.
 * - `control/` joins what a game asks of a run to that loop.
 */

import { type Job, UNWATCHED } from '../../../base/job';
import { after, finish, type Paced } from '../../../base/paced';
import { Refusal } from '../../../base/refusal';
import { shallowCopy } from '../../../base/shallow-copy';
import { type Call, callFromText } from '../../../pddl/model';
import type { LevelCondition, Project } from '../../../project/project';
import type { SiteControl } from '../control/site-control';
import type { SavedSimulator } from '../formats/simulator';
import type { CallFault } from '../site/site-simulation';
import { type GoalFailure, type OutsideChange, type PastEvent, WORLD_AGENT } from '../site/views';
import { type Agent, OWN } from './agents/agent';
import { actAtOnce } from './control/acting-at-once';
import { LiftedControl } from './control/lifted-control';
import { moversConcerned, ordersFor } from './dictation';
import { Log } from './history/log';
import { LoggedPast } from './history/past';
import { atomsOfChange, changePresence, listChange } from './history/replay';
import { LiftedState } from './lifted-state';
import type { Machine } from './machine/machine';
import { agentName, cellText, namedAct } from './machine/naming';
import type { Act, HistoryEntry, HistoryPoint, TimedAct } from './model/entries';
import type { LiftedAtom } from './model/formula';
import { modelOf } from './model/model';
import { quietNewcomer, welcome } from './running/arrival';
import { announcePassage, completePassage, isQuietPassage } from './running/passage';
import { type ForcedCall, TurnLoop } from './running/turn-loop';
import { forkInto } from './saving/fork';
import type { SimulatorParts } from './saving/parts';
import { restoreInto } from './saving/restore';
import { saving } from './saving/save';

/** The bytes of history that a run keeps unless it is told otherwise. */
export const DEFAULT_LOG_BYTES = 64 * 2 ** 20;

export interface SimulatorOptions {
  /** The seed of all random choices. It defaults to the project's seed. */
  seed?: number;
  job?: Job;
  /** The most bytes of history. Beyond this the oldest time is dropped, though its counters are kept. */
  logBytes?: number;
}

/** What is decided about a turn from outside. The other agents choose around it. */
export interface TurnOrder {
  forced?: readonly Call[];
  /** These agents idle. */
  resting?: readonly string[];
  /** Each value gives another choice. Any above 0 ends all trips, so that their agents choose again too. */
  denials?: number;
}

/**
 * One run of a project's finest level, or of its errand level, with nothing grounded. It is a pure function of the
 * project, the seed and the calls made here. It counts in finest turns: turn `k` starts at `k * turnSeconds`.
 */
export class Simulator {
  readonly turnSeconds: number;
  /** Whether some action has no agent. */
  readonly worldActs: boolean;
  /** Only this folder may use them. */
  readonly parts: SimulatorParts;
  private readonly overseer: LiftedControl;
  /** True of the copies that `soFar` makes. */
  isCopy = false;
  private readonly states = new WeakMap<Machine, LiftedState>();

  constructor(
    private readonly project: Project,
    private readonly options: SimulatorOptions = {},
  ) {
    const { seed = project.settings.seed, job = UNWATCHED, logBytes = DEFAULT_LOG_BYTES } = options;
    const model = modelOf(project);
    const log = new Log(model, logBytes);
    const run = new TurnLoop(model, seed, { log, job, checkpoint: () => this.checkpoint() }, project.levels[0].errands);
    log.beginSegment(0, run.machine.save(), []);
    const past = new LoggedPast(model, log, (turn) => run.fadesBefore(turn));
    this.parts = { model, seed, run, log, past, countedBefore: new Map() };
    this.overseer = new LiftedControl(run);
    this.turnSeconds = model.level.turnSeconds;
    this.worldActs = run.agents.length > model.universe.agentsInOrder.length;
  }

  /**
   * Restores a save. If the project is unchanged, the run continues identically. Otherwise the saved facts take
   * priority over the problem's, and `notes` describe what was lost.
   */
  static restore(
    project: Project,
    data: SavedSimulator,
    options: SimulatorOptions = {},
  ): { simulator: Simulator; notes: string[] } {
    const simulator = new Simulator(project, { ...options, seed: data.seed });
    return { simulator, notes: [...restoreInto(simulator.parts, data), ...simulator.control.load(data.control)] };
  }

  get control(): SiteControl {
    return this.overseer.control;
  }

  /** All agents, including absent ones. */
  get agents(): readonly string[] {
    return this.parts.model.universe.agentNames;
  }

  /** The number of turns that are over. */
  get turn(): number {
    return this.parts.run.turn;
  }

  /** The result is a world time in seconds. */
  get time(): number {
    return this.parts.model.timeAt(this.turn);
  }

  /** The agents that wait in a pool, are away, or have retired. */
  get absent(): ReadonlySet<string> {
    return this.stateOf(this.parts.run.machine).absent;
  }

  /** The first turn that is remembered. */
  get firstTurn(): number {
    return this.parts.past.firstTurn;
  }

  /** The latest kept and told actions and outside changes of dropped time, and how many there were in all. */
  get forgotten(): { events: PastEvent[]; eventCount: number } {
    return this.parts.past.forgotten;
  }

  /** The result is a world time in seconds. */
  busyUntil(name: string): number {
    const agent = this.agentNamed(name);
    return this.parts.model.timeAt(agent ? this.parts.run.freeAt(agent) : 0);
  }

  /**
   * Switches the errand level's trips on or off. Switching them off puts every traveller where it is now. This does
   * nothing if the project has no errand level.
   */
  useErrands(isOn: boolean): void {
    this.parts.run.useErrands(isOn);
  }

  /** Runs until `turn` turns are over. Turns in which nothing happens cost next to nothing. */
  runTo(turn: number): void {
    this.parts.run.runTo(turn);
  }

  /**
   * Chooses the next turn, with the steps that trips have in it. This does not run the turn. It ends the trips of
   * the agents that `order` concerns, and without an order it does not change how the run goes on.
   */
  propose(order: TurnOrder = {}): Act[] {
    const { run, model } = this.parts;
    return run
      .callsUnderWay(...this.numbered(order))
      .map(({ agent, schema, objects, isTold }) => namedAct(model, schema, agent.id, objects, isTold));
  }

  /** Runs the turn that `propose` gives for an order, while the trips that it does not concern go on. */
  stepAround(order: TurnOrder): void {
    this.parts.run.stepAround(...this.numbered(order));
  }

  /** Lets the agents decide, as `propose` would, but chooses no turn. */
  decide(): void {
    this.parts.run.decide();
  }

  /**
   * Does a part of the work of `decide`, until `mustStop` says so between two agents. It is told how many agents still
   * wait. Returns whether the work is finished.
   */
  thinkAhead(mustStop: (waiting: number) => boolean): boolean {
    const { decisions, turn, isOnErrands } = this.parts.run;
    return decisions.prepare(turn, isOnErrands, () => mustStop(decisions.waitingCount));
  }

  /** Returns why these calls cannot form the next turn, or `undefined` if they can. Asking does not change the run. */
  faultOf(calls: readonly Call[]): CallFault | undefined {
    this.decide();
    const { run } = this.parts;
    const movers = run.trips?.underWay ? moversConcerned(run, calls) : [];
    const endsTrips = movers?.some((mover) => run.waiting.agentOf[mover]?.trip) ?? true;
    const orders = ordersFor(
      endsTrips ? this.fork().parts.run : run,
      calls.map((call) => ({ call })),
    );
    return 'fault' in orders ? orders : undefined;
  }

  /**
   * Runs a turn of exactly these acts, followed by its fades and rules. Throws a `Refusal` if they cannot form a turn.
   */
  step(acts: readonly { call: Call; told?: boolean }[]): void {
    this.finishThinking();
    this.parts.run.step(this.orders(acts));
  }

  /** Keeps some agents from acting before a turn. */
  rest(agents: readonly string[], untilTurn: number): void {
    const { run } = this.parts;
    const resting = agents.flatMap((name) => this.agentNamed(name) ?? []);
    run.decide();
    run.comeIntoTheOpen(resting.map(({ id }) => id));
    for (const agent of resting) {
      run.waiting.wake(agent, 1 << OWN);
      agent.freeAt = Math.max(agent.freeAt, untilTurn);
    }
  }

  /** Applies and logs an outside change. Throws a `Refusal`, and changes nothing, where a number would lose its value. */
  change(change: OutsideChange): void {
    const { run, log } = this.parts;
    const { machine } = run;
    const { writes, tables } = machine;
    this.finishThinking();
    const { trips } = run;
    const { model } = machine;
    const traveller = isQuietPassage(model, change) ? model.universe.numberOf(change.name ?? '') : undefined;
    run.comeIntoTheOpen(trips?.underWay ? trips.analysis.moversBehind(atomsOfChange(model, change)) : []);
    if (traveller !== undefined) run.comeIntoTheOpen([traveller]);
    listChange(machine, change);
    let isSweeping = traveller === undefined && (change.kind === 'spawn' || change.kind === 'retire');
    for (let at = 0; at < writes.count; at++) {
      const [table, cell] = [tables[writes.tables[at]], writes.cells[at]];
      isSweeping ||= !table.layout.isFluent && machine.changes(at);
      if (Number.isNaN(table.get(cell)) || !Number.isNaN(writes.result(at, table.get(cell)))) continue;
      writes.count = 0;
      throw new Refusal(`this would leave ${cellText(machine, table.layout.index, cell)} without a value`);
    }
    const newcomer = quietNewcomer(run, change);
    changePresence(machine, change);
    if (traveller !== undefined) announcePassage(run, traveller);
    run.applyOutsideWrites(isSweeping && newcomer === undefined, change.site === undefined);
    if (newcomer !== undefined) welcome(run, newcomer);
    if (traveller !== undefined) completePassage(run, traveller);
    log.addChange({ turn: run.turn, change });
    this.overseer.afterChange(change);
  }

  /** Does a call to which `obstacleTo` finds none, and returns the changes that this logged. */
  perform(call: Call, since?: number): OutsideChange[] {
    this.finishThinking();
    const changes = actAtOnce(this.parts.run, this.parts.log, call, since);
    this.control.look();
    return changes;
  }

  /** Gives an agent a goal that takes priority over the project's. In the condition, `?self` is the agent. */
  setFirstGoal(name: string, condition: LevelCondition | undefined): void {
    const { run, model } = this.parts;
    const agent = this.agentNamed(name);
    if (agent) run.setFirstGoal(agent, condition && model.extraGoal(condition));
  }

  /**
   * Returns the finest state, now or at a remembered point. It is valid until the next call of this or change of the
   * run.
   */
  stateAt(point?: HistoryPoint): LiftedState {
    return this.stateOf(this.machineAt(point));
  }

  /** Returns a state in which at least some atoms are as at present. Trips are settled only if they may hide one. */
  presentFor(atoms: readonly LiftedAtom[]): LiftedState {
    const { machine, trips, waiting, turn } = this.parts.run;
    const movers = trips?.underWay ? trips.analysis.moversBehind(atoms) : [];
    if (this.isCopy || !movers || movers.some((mover) => waiting.agentOf[mover]?.trip)) return this.stateAt();
    machine.setClock(turn);
    return this.stateOf(machine);
  }

  /**
   * Lists the finest history of some turns, with the changes that follow each. These entries never change afterwards.
   */
  entries(fromTurn: number, toTurn: number): HistoryEntry[] {
    return this.parts.past.entries(fromTurn, Math.min(toTurn, this.turn));
  }

  /** Works like `entries`, but lists only the changes. */
  changes(fromTurn: number, toTurn: number): HistoryEntry[] {
    return this.parts.past.changes(fromTurn, Math.min(toTurn, this.turn));
  }

  /** Lists the actions of some turns. With `agent`, lists only those that name it. */
  acts(fromTurn: number, toTurn: number, agent?: string): TimedAct[] {
    return this.parts.past.acts(fromTurn, Math.min(toTurn, this.turn), agent);
  }

  /** Lists the actions done at once before the turns from `firstTurn` to `lastTurn`, or only those that name `agent`. */
  performed(firstTurn: number, lastTurn: number, agent?: string): TimedAct[] {
    return this.parts.past.performed(firstTurn, lastTurn, agent);
  }

  /** Lists some turns as the errand level sees them: the deeds, and one call for the part of each trip within them. */
  errands(fromTurn: number, toTurn: number): TimedAct[] {
    return this.parts.past.errands(fromTurn, Math.min(toTurn, this.turn));
  }

  /** Lists the changes that are neither rules nor fades. This is cheap if there are none. */
  outsideChanges(fromTurn: number, toTurn: number): HistoryEntry[] {
    return this.parts.past.outsideChanges(fromTurn, Math.min(toTurn, this.turn));
  }

  forgetBefore(turn: number): void {
    this.parts.past.forgetBefore(Math.min(turn, this.turn));
  }

  /**
   * Declares the present state to be that of a later turn, with nothing remembered before it. A run continues in this
   * way from a save that has forgotten its beginning. Times are world seconds, and counts are keyed by their counter's
   * JSON.
   */
  beginAt(start: {
    turn: number;
    busyUntil: Iterable<[agent: string, time: number]>;
    expiries: Iterable<[fact: string, time: number]>;
    counts: Iterable<[counter: string, count: number]>;
    forgotten: { events: PastEvent[]; eventCount: number };
  }): void {
    const { run, log, past, model } = this.parts;
    const { machine } = run;
    run.turn = start.turn;
    for (const [text, time] of start.expiries) {
      const { name, terms } = callFromText(text);
      const layout = model.vocabulary.find(name, false);
      const cell = layout?.lifetime ? layout.cellOf(terms.map((term) => model.universe.numberOf(term))) : -1;
      if (layout && cell >= 0) machine.fading.renew(layout.index, cell, model.turnAt(time));
    }
    const state = machine.save();
    const expiries = state.expiries.map((value, at) => (at % 3 === 2 ? Math.max(value, start.turn + 1) : value));
    machine.load({ ...state, expiries, runs: state.runs.map(() => 0), rises: state.rises.map(() => 0) });
    log.segments = [];
    log.beginSegment(start.turn, machine.save(), []);
    past.dropReplay();
    past.firstTurn = start.turn;
    past.forgotten = start.forgotten;
    this.parts.countedBefore = new Map(start.counts);
    const busy = new Map(start.busyUntil);
    run.startAfresh((agent) => model.turnAt(busy.get(agentName(model, agent.id)) ?? 0));
  }

  /** Returns the project's counters, including the time that was dropped from the log. */
  counters(untilTurn = this.turn): Map<string, number> {
    const { run, countedBefore } = this.parts;
    const machine = untilTurn < this.turn ? this.machineAt({ turn: untilTurn }) : run.machine;
    const counts = machine.tally.counters();
    for (const [name, counter] of Object.entries(this.project.settings.counters))
      counts.set(name, (counts.get(name) ?? 0) + (countedBefore.get(JSON.stringify(counter)) ?? 0));
    return counts;
  }

  /** Lists the goals that agents could find no plan for, ordered by agent and then by goal. */
  failedGoals(): GoalFailure[] {
    const { run, model } = this.parts;
    return [...run.intent.failures.values()]
      .sort((first, second) => first.lane - second.lane || first.goal - second.goal)
      .map(({ lane, goal, reason, times, first, last }) => ({
        agent: agentName(model, run.agents[lane].id),
        goal: model.goals[goal].text,
        index: goal < this.project.life.goals.length ? goal : undefined,
        reason,
        times,
        first: model.timeAt(first),
        last: model.timeAt(last),
      }));
  }

  save(): SavedSimulator {
    return finish(this.saving());
  }

  /** Works like `save`. The run may go on while the work is done. */
  saving(): Paced<SavedSimulator> {
    this.finishThinking();
    const control = this.control.save();
    return after(saving(this.parts), (saved) => ({ ...saved, control }));
  }

  /** Returns a copy of which only the past up to now may be read. It stays as it is when this run goes on or forgets. */
  soFar(): Simulator {
    const { parts } = this;
    const log = parts.log.soFar();
    const copy = shallowCopy<Simulator>(this, {
      parts: { ...parts, log, past: parts.past.on(log), run: shallowCopy(parts.run, {}) },
    });
    copy.isCopy = true;
    return copy;
  }

  /**
   * Returns a new run that shares the past up to a point. A fork from the present with the same seed continues
   * identically.
   */
  fork({ at, seed = this.parts.seed }: { at?: HistoryPoint; seed?: number } = {}): Simulator {
    this.finishThinking();
    const fork = new Simulator(this.project, { ...this.options, seed });
    forkInto(fork.parts, this.parts, at);
    fork.control.load(this.control.save(), at !== undefined);
    return fork;
  }

  private machineAt(point: HistoryPoint | undefined): Machine {
    const { run, past } = this.parts;
    if (this.isCopy || (point && (point.turn < run.turn || point.changes !== undefined))) {
      past.replay.goTo({ ...point, turn: Math.max(Math.min(point?.turn ?? run.turn, run.turn), past.firstTurn) });
      return past.replay.machine;
    }
    const machine = run.trips?.underWay ? this.settled() : run.machine;
    machine.setClock(run.turn);
    return machine;
  }

  /** Returns the present with the trips under way settled. It is the same until a turn runs or a change is logged. */
  private settled(): Machine {
    const { run, log, past } = this.parts;
    const { replay } = past;
    const moment = `${run.turn} ${log.changes(run.turn, run.turn).length}`;
    if (replay.shown !== moment) replay.show(run.machine.save(), run.travelling(), run.turn, run.turn);
    replay.shown = moment;
    return replay.machine;
  }

  private stateOf(machine: Machine): LiftedState {
    const state = this.states.get(machine) ?? new LiftedState(machine);
    this.states.set(machine, state);
    return state;
  }

  private checkpoint(): void {
    const { run, log, past } = this.parts;
    log.beginSegment(run.turn, run.machine.save(), run.travelling());
    past.keepWithinBytes();
    run.focus?.log.forgetBefore(past.firstTurn);
  }

  private finishThinking(): void {
    if (this.parts.run.decisions.waitingCount > 0) this.decide();
  }

  /** Lets the agents decide, and ends the trips that an order concerns. */
  private numbered({ forced = [], resting = [], denials = 0 }: TurnOrder): [ForcedCall[], Set<Agent>, number] {
    const { run } = this.parts;
    const idle = resting.flatMap((name) => this.agentNamed(name) ?? []);
    run.decide();
    run.comeIntoTheOpen(denials > 0 ? undefined : idle.map(({ id }) => id));
    return [this.orders(forced.map((call) => ({ call, told: true }))), new Set(idle), denials];
  }

  private orders(acts: readonly { call: Call; told?: boolean }[]): ForcedCall[] {
    const orders = ordersFor(this.parts.run, acts);
    if ('fault' in orders) throw new Refusal(orders.fault);
    return orders;
  }

  private agentNamed(name: string): Agent | undefined {
    const { run, model } = this.parts;
    return run.waiting.agentOf[name === WORLD_AGENT ? model.universe.world : model.universe.numberOf(name)];
  }
}
