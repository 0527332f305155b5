/**
 * This folder runs a project without grounding it. `LiftedSimulation` is its entry: it presents a `Simulator` and that
 * simulator's log as the turns and states of a `SiteSimulation`.
 */

import type { Job } from '../../../base/job';
import { after, finish, type Paced } from '../../../base/paced';
import { Refusal } from '../../../base/refusal';
import { shallowCopy } from '../../../base/shallow-copy';
import { type Call, callText } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { Level, LevelCondition, Project } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import type { SiteControl } from '../control/site-control';
import { refusedRevelation } from '../directing/revealing';
import { LIFTED_FORMAT, type SavedLiftedRun } from '../formats/lifted-run';
import { isTrip } from '../site/action-views';
import type { Changeable } from '../site/changeable';
import { forgottenUntil } from '../site/horizon';
import type { KeptPast, PastAction, PastReader } from '../site/past-reader';
import type { LevelSize } from '../site/site-simulation';
import {
  type CallFault,
  historyShare,
  type Revelation,
  type SimulationOptions,
  SiteSimulation,
  savedHead,
  type TurnEdit,
} from '../site/site-simulation';
import { changesBetween, factsByText } from '../site/site-state';
import { lastEntry, type SiteTurn } from '../site/site-turn';
import type { GoalFailure, OutsideChange } from '../site/views';
import { obstacleTo } from './control/acting-at-once';
import { LevelPeriods } from './level-periods';
import { LiftedFocus } from './lifted-focus';
import { LiftedHistory } from './lifted-history';
import { LiftedReader } from './lifted-reader';
import { isUpkeep, type LiftedTurn, turnId } from './lifted-turn';
import { cellCall } from './machine/naming';
import { needsOf } from './model/access';
import type { HistoryPoint } from './model/entries';
import type { LiftedTerm } from './model/formula';
import { placesOf } from './model/roles';
import { LiftedProposal, type TurnKind } from './proposed-turn';
import { Simulator } from './simulator';
import { SimulatorState } from './simulator-state';
import { effectOfChanges } from './state-effect';

/** Until a level has been timed, one agent's finest turn is assumed to cost as much as this many ground actions. */
const GUESSED_SIZE = { finest: 20, errands: 8 };
const UNEDITED: TurnEdit = { told: [], resting: [] };

/**
 * Tells whether a project runs as a `LiftedSimulation`. It does if it has one level, or an errand level and the finest.
 */
export function isLifted({ levels }: Project): boolean {
  return levels.length === 1 || levels[0].errands !== undefined;
}

/** The options of one site's simulator. */
export function simulatorOptions(project: Project, options: SimulationOptions): { job?: Job; logBytes: number } {
  return { job: options.job, logBytes: historyShare(project, options) };
}

/**
 * A simulation that runs on the `Simulator`, without grounding. Both of its levels run the same finest model, so
 * changing the level only switches trips on or off, and every alibi is read from the log.
 */
export class LiftedSimulation extends SiteSimulation {
  readonly knowsFinest = true;
  override readonly focus: LiftedFocus | undefined = undefined;
  history: LiftedHistory;
  proposal: LiftedProposal | undefined;
  private knownAbsent: ReadonlySet<string> | undefined;

  /**
   * If `past` is given, the simulation continues that run at `past.level`. The simulator must already be set to that
   * level.
   */
  constructor(
    public project: Project,
    options: SimulationOptions = {},
    past?: { simulator: Simulator; periods: LevelPeriods; level: number; denials: number },
  ) {
    super(project, options);
    const simulator =
      past?.simulator ?? new Simulator(project, { ...simulatorOptions(project, options), seed: this.seed });
    this.history = new LiftedHistory(simulator, past?.periods ?? new LevelPeriods(), project.levels.length);
    this.level = past?.level ?? 1;
    this.drift.denials = past?.denials ?? 0;
    if (project.levels.length === 1) return;
    simulator.useErrands(this.level === 1);
    this.focus = new LiftedFocus(
      () => this.history,
      () => {
        this.closeTurn();
        if (this.drift.denials > 0) this.decideFirst();
      },
    );
  }

  get simulator(): Simulator {
    return this.history.simulator;
  }

  get control(): SiteControl {
    return this.simulator.control;
  }

  get absent(): ReadonlySet<string> {
    this.knownAbsent ??= this.simulator.absent;
    return this.knownAbsent;
  }

  get worldActs(): boolean {
    return this.simulator.worldActs;
  }

  get levelSizes(): LevelSize[] {
    const { agents, turnSeconds } = this.simulator;
    return this.project.levels.map((level) => {
      const beat = this.beatOf(level);
      const size = beat ? beat * GUESSED_SIZE.errands : GUESSED_SIZE.finest;
      return { groundActions: size * agents.length, turnSeconds: turnSeconds * (beat ?? 1) };
    });
  }

  /** An errand turn is a whole number of finest turns. */
  override get turnSeconds(): number {
    return this.history.timeOf(this.beat ?? 1);
  }

  override get turnEnd(): number {
    return this.history.timeOf(this.endOfTurnAt(this.simulator.turn));
  }

  agentsAt(): readonly string[] {
    return this.simulator.agents;
  }

  busyUntil(agent: string): number {
    return this.simulator.busyUntil(agent);
  }

  /** Counters are counted as the run goes, so changing them needs a new simulator that goes through the log again. */
  takeProject(project: Project): void {
    const countsAlike = JSON.stringify(project.settings.counters) === JSON.stringify(this.project.settings.counters);
    this.project = project;
    if (countsAlike) return;
    const { periods, edits } = this.history;
    const { simulator } = Simulator.restore(project, this.simulator.save(), simulatorOptions(project, this.options));
    this.history = Object.assign(new LiftedHistory(simulator, periods, project.levels.length), { edits });
  }

  setLevel(level: number): undefined {
    this.requireLevel(level);
    if (level === this.level) return;
    this.closeTurn();
    this.decideFirst();
    if (level > this.level) this.history.edits++;
    this.level = level;
    this.simulator.useErrands(level === 1);
  }

  override placeNames(): string[] {
    const { model } = this.simulator.parts;
    return placesOf(model).map((place) => model.universe.names[place]);
  }

  override thinkAhead(mustStop: (waiting: number) => boolean): boolean {
    return this.simulator.thinkAhead(mustStop);
  }

  prepare(): boolean {
    return true;
  }

  awaitingRise(): readonly SiteTurn[] {
    return this.history.latestErrandTurns();
  }

  propose(): SiteTurn {
    return this.proposal ?? this.proposeEdited(UNEDITED);
  }

  proposeEdited(edit: TurnEdit): SiteTurn {
    const { simulator, history, level, beat } = this;
    const { turn } = simulator;
    const isFocused = this.isFocused || undefined;
    const head = {
      id: turnId(turn, beat ? 'errands' : 'finest'),
      number: (beat ? history.periods.countsBefore(turn).errandTurnsBefore : turn) + 1,
      level: isFocused ? this.finest.number : level,
      isFocused,
      start: history.time,
      end: this.turnEnd,
      observability: this.observability,
    };
    const how: TurnKind = beat
      ? { kind: 'errands', to: this.endOfTurnAt(turn) }
      : { kind: isFocused ? 'focused' : 'finest' };
    this.proposal = new LiftedProposal(head, simulator, how, edit, this.drift.denials);
    return this.proposal;
  }

  markProposal(): () => void {
    const { proposal } = this;
    return () => {
      this.proposal = proposal;
    };
  }

  faultOf(calls: readonly Call[]): CallFault | undefined {
    const trip = calls.find((call) => isTrip(this.project, this.level, call));
    if (trip) return { call: trip, fault: `${callText(trip)} is a whole trip; only its steps can be forced` };
    return this.simulator.faultOf(calls);
  }

  /** Only actions of the finest level can be told, so each is its own alibi. */
  requireExplainable(): void {}

  accept(): SiteTurn {
    if (!this.proposal) throw new Error('no turn is proposed');
    return this.step();
  }

  step(): SiteTurn {
    this.runTo(this.turnEnd);
    return this.history.latest();
  }

  runTo(time: number): void {
    const { simulator, history } = this;
    if (time > history.time) this.runTurns(this.endOfTurnAt(Math.max(history.turnsBefore(time) - 1, simulator.turn)));
  }

  override mayCatchUp(time: number): boolean {
    return this.beat !== undefined && this.lastTurnBy(time) > this.simulator.turn && !this.proposal?.isDictated;
  }

  override catchUp(time: number): void {
    if (this.mayCatchUp(time)) this.runTurns(this.lastTurnBy(time));
  }

  cutTurn(time: number): SiteTurn | undefined {
    this.catchUp(time);
    return this.closeTurn();
  }

  applyChange(change: OutsideChange): SiteTurn {
    this.closeTurn();
    this.decideFirst();
    this.simulator.change(change);
    this.knownAbsent = undefined;
    this.history.edits++;
    return this.history.latestChange();
  }

  /** The finest past is already known, so a revelation is either true of it, as a question would find, or refused. */
  applyRevelation({ time, condition }: Revelation): SiteTurn {
    if (!this.stateAt({ turn: this.history.turnsBy(time) }).holds(condition))
      throw refusedRevelation(this, { time, condition }, 'what is already known says otherwise');
    return this.applyChange({ kind: 'reveal', condition: condition.text, heldAt: time });
  }

  boundBy<Result>(_: Revelation, work: () => Result): Result {
    return work();
  }

  jumpTo(snapshot: Snapshot): SiteTurn {
    this.setLevel(snapshot.level);
    const changes = changesBetween(factsByText(this.present().snapshot()), factsByText(snapshot));
    return this.applyChange({ kind: 'jump', effect: effectOfChanges(this.project, changes) ?? '(and)' });
  }

  changeableAbout(agent: string): Changeable {
    const { universe, vocabulary } = this.simulator.parts.model;
    const object = universe.numberOf(agent);
    const atoms = vocabulary.layouts.flatMap((layout) => {
      const anything: LiftedTerm[] = layout.columns.map((kind) => ({ kind }));
      return layout.columns.flatMap(({ has }, at) => (has[object] ? { layout, terms: anything.with(at, object) } : []));
    });
    return this.simulator.presentFor(atoms).changingAbout(agent);
  }

  setFirstGoal(agent: string, goal: LevelCondition | undefined): void {
    this.decideFirst();
    this.simulator.setFirstGoal(agent, goal);
  }

  perform(call: Call, since?: number): OutsideChange[] {
    this.decideFirst();
    const obstacle = obstacleTo(this.simulator.parts.run, call);
    if (obstacle) throw new Refusal(`${callText(call)} cannot run: ${obstacle}`);
    this.closeTurn();
    this.history.edits++;
    return this.simulator.perform(call, since);
  }

  supply(change: OutsideChange): void {
    this.closeTurn();
    this.decideFirst();
    this.simulator.change(change);
    this.history.edits++;
  }

  suppliedFacts(predicate: string): Call[] {
    const { model, run } = this.simulator.parts;
    const layout = model.vocabulary.find(predicate, false);
    return layout ? run.machine.tables[layout.index].cells().map((cell) => cellCall(model, layout, cell)) : [];
  }

  suppliedValue({ name, terms }: Call): number {
    const { model, run } = this.simulator.parts;
    const layout = model.vocabulary.find(name, true);
    const cell = layout?.cellOf(terms.map((term) => model.universe.numberOf(term))) ?? -1;
    return layout && cell >= 0 ? run.machine.tables[layout.index].get(cell) : Number.NaN;
  }

  override beforeSteering(): void {
    this.decideFirst();
  }

  present(level = this.level): SimulatorState {
    return this.stateAt(undefined, level);
  }

  holdsAsFarAsKnown({ condition }: LevelCondition): boolean {
    const formula = this.simulator.parts.model.vocabulary.formula(condition, new Map());
    return this.simulator.presentFor(needsOf(formula)).holds(condition);
  }

  stateBeside(turn: LiftedTurn, side: 'before' | 'after'): SimulatorState {
    const { source, level } = turn;
    if (turn === this.proposal && side === 'before') return this.present();
    return new SimulatorState(source.simulator(), source[side], level, this.project.settings.clock);
  }

  stateAfter(turn: LiftedTurn | undefined, level: number): SimulatorState {
    return this.stateAt(turn?.source.after ?? this.history.settledAt(this.simulator.firstTurn), level);
  }

  /** Finest turns in which nobody acted may lie between `latest` and `time`. Only the clock shows that they passed. */
  stateAtTime(time: number, level: number, latest: LiftedTurn | undefined): SimulatorState {
    const turn = this.history.turnsBy(time);
    return this.stateAt(latest?.source.after.turn === turn ? latest.source.after : { turn }, level);
  }

  firstUnexplained(): undefined {}

  lookBack(): undefined {}

  keepPast(): KeptPast<SiteSimulation> {
    const { simulator, history, project, absent } = this;
    const own = new LiftedHistory(simulator.soFar(), history.periods.upTo(simulator.turn), project.levels.length);
    const simulation = shallowCopy<LiftedSimulation>(this, { history: own, proposal: undefined });
    simulation.knownAbsent = absent;
    return { prepare: () => true, take: () => ({ simulation }) };
  }

  reader(): PastReader {
    return new LiftedReader(this);
  }

  actionsWith(agent: string, from: number, to: number): PastAction[] {
    const { simulator, history } = this;
    const first = Math.max(history.turnsBefore(from), simulator.firstTurn);
    const end = Math.min(history.turnsBefore(to), simulator.turn);
    const { number: level } = this.finest;
    const performed = simulator.performed(first, to < history.time ? end - 1 : end, agent);
    const acts = [...performed, ...(first < end ? simulator.acts(first, end, agent) : [])];
    return acts
      .sort((one, other) => one.start - other.start)
      .map(({ call, start: time }) => ({
        call,
        // An action that was done at once at the present time has no turn after it yet.
        turnId: turnId(Math.max(Math.min(history.turnsBy(time), simulator.turn - 1), 0), 'finest'),
        level,
        time,
      }));
  }

  /** An errand turn's alibi adds only the steps of its trips, which need no reason. */
  reasonsIn(): (string | undefined)[][] {
    return [];
  }

  accuracyOf(): number {
    return 1;
  }

  counters(until = this.history.time): Map<string, number> {
    return this.simulator.counters(until < this.history.time ? this.history.turnsBy(until) : undefined);
  }

  failedGoals(): GoalFailure[] {
    return this.simulator.failedGoals();
  }

  save(): SavedLiftedRun {
    return finish(this.saving());
  }

  saving(): Paced<SavedLiftedRun> {
    const { drift, history } = this;
    const head: Omit<SavedLiftedRun, 'simulator'> = {
      format: LIFTED_FORMAT,
      ...savedHead(this),
      denials: drift.denials,
      time: history.time,
      stretches: history.periods.upTo(this.simulator.turn).all,
    };
    return after(this.simulator.saving(), (simulator) => ({ ...head, simulator }));
  }

  fork(turn: LiftedTurn | undefined, seed = this.seed): LiftedSimulation {
    const { simulator, history, project } = this;
    const root = turn?.parent ?? turn;
    const at = this.pointAfter(root);
    const periods = history.periods.upTo(at?.turn ?? simulator.turn);
    const last = periods.all.at(-1);
    const level = at ? (last?.beat || last?.isFocused || !root ? 1 : project.levels.length) : this.level;
    const past = { simulator: simulator.fork({ at, seed }), periods, level, denials: at ? 0 : this.drift.denials };
    const simulation = new LiftedSimulation(project, { ...this.options, seed }, past);
    return simulation;
  }

  /**
   * A look at the next finest turn makes the agents decide, and that cannot be taken back. So they decide before every
   * change, looked at or not, and the run is the same either way. After a redraw, a look also ends their trips.
   */
  decideFirst(): void {
    const { denials } = this.drift;
    if (denials > 0) this.simulator.propose({ denials });
    else this.simulator.decide();
  }

  private get isFocused(): boolean {
    return this.level === 1 && this.focus?.isOn === true;
  }

  /** Ends an errand turn that has only run in part, so that something else can follow it, and returns it. */
  private closeTurn(): SiteTurn | undefined {
    const { history, simulator, beat, observability } = this;
    if (!history.periods.isOpen) return undefined;
    history.periods.extend(simulator.turn, { beat, observability });
    const turn = history.latest();
    this.onShortTurn?.(turn);
    return turn;
  }

  /** Returns how many finest turns are over by a time, but never enough to finish the turn under way. */
  private lastTurnBy(time: number): number {
    return Math.min(this.history.turnsBy(time), this.endOfTurnAt(this.simulator.turn) - 1);
  }

  private get finest(): Level {
    return this.project.levels[this.project.levels.length - 1];
  }

  /** The number of finest turns in one errand turn, or `undefined` if finest turns are taken. */
  private get beat(): number | undefined {
    return this.isFocused ? undefined : this.beatOf(this.project.levels[this.level - 1]);
  }

  private beatOf({ errands, turnSeconds }: Level): number | undefined {
    return errands && Math.max(Math.round(roundedTime(turnSeconds / this.simulator.turnSeconds)), 1);
  }

  /** Returns how many finest turns are over at the end of the running level's turn that contains `turn`. */
  private endOfTurnAt(turn: number): number {
    const { beat = 1 } = this;
    return (Math.floor(turn / beat) + 1) * beat;
  }

  /**
   * Runs until `end` finest turns are over, and records the turns that ran, even if it is stopped. Then forgets what has
   * passed the horizon.
   */
  private runTurns(end: number): void {
    if (this.drift.denials > 0) this.propose();
    const { simulator, history, horizon, project, proposal, beat, observability } = this;
    this.proposal = undefined;
    this.drift.denials = 0;
    try {
      proposal?.take(simulator);
      simulator.runTo(end);
    } finally {
      const isOpen = (beat !== undefined && simulator.turn % beat !== 0) || undefined;
      history.periods.extend(simulator.turn, { beat, isFocused: this.isFocused || undefined, isOpen, observability });
      const edge = horizon ? history.turnsBy(forgottenUntil(project, horizon, history.time)) : 0;
      if (edge > simulator.firstTurn) simulator.forgetBefore(edge);
      history.periods.forgetBefore(simulator.firstTurn);
    }
  }

  private stateAt(point: HistoryPoint | undefined, level = this.level): SimulatorState {
    return new SimulatorState(this.simulator, point, level, this.project.settings.clock);
  }

  /**
   * Returns the point at which a fork from an entry starts, after its rules and fades, or `undefined` for the present.
   */
  private pointAfter(root: SiteTurn | undefined): HistoryPoint | undefined {
    const { history, simulator } = this;
    if (root?.id === lastEntry(history)?.id || (root && root.id === this.proposal?.id)) return undefined;
    if (!root) return history.settledAt(simulator.firstTurn);
    const settled = history.settledAt(history.turnsBy(root.end));
    if (!root.change || isUpkeep(root.change)) return settled;
    return [...history.between(root.end, root.end)].find(({ id }) => id === root.id)?.source.after;
  }
}
