/**
 * Runs a site whose levels are grounded. A turn is made in two steps. `propose` lets the agents pick their actions
 * (`choosing/`) and works out the outcome on the running level (`level/`). `accept` adds the turn to the history
 * (`history/`), which projects it to the coarser levels (`hierarchy/`). When `setLevel` asks for a finer level,
 * `alibis/` explains the turns that this level has missed.
 */

import { throwIfStopped } from '../../../base/job';
import { finish, type Paced } from '../../../base/paced';
import { Random } from '../../../base/random';
import { Refusal } from '../../../base/refusal';
import { shallowCopy } from '../../../base/shallow-copy';
import type { Call } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { LevelCondition, LevelEffect, Project } from '../../../project/project';
import type { Horizon } from '../../../project/settings/horizon-schema';
import type { Snapshot } from '../../../project/snapshot';
import type { GroundAction, State } from '../../../task/task';
import { SiteControl } from '../control/site-control';
import { recordChange } from '../directing/directing';
import type { SavedGroundedRun } from '../formats/grounded-run';
import { failureView } from '../inspection/turn-views';
import type { Changeable } from '../site/changeable';
import { forgottenUntil, mergedUntil } from '../site/horizon';
import type { KeptPast, PastAction, PastReader } from '../site/past-reader';
import type { LevelSize } from '../site/site-simulation';
import {
  type CallFault,
  endOfTurn,
  historyShare,
  type Revelation,
  type SimulationOptions,
  SiteSimulation,
  type TurnEdit,
} from '../site/site-simulation';
import { type GoalFailure, type OutsideChange, WORLD_AGENT } from '../site/views';
import { actAtOnce } from './acting-at-once';
import { type GroundAlibiFailure, HistoryRefiner, type RefineRequest } from './alibis/history-refiner';
import { IncrementalRefinement } from './alibis/incremental-refinement';
import { OwedAlibis } from './alibis/owed-alibis';
import { RefinementMemo } from './alibis/passes/refinement-memo';
import { reasonsFor } from './alibis/reasons';
import { dictationIn, turnOf } from './choosing/dictation';
import { GroundIntent } from './choosing/intent';
import { PlayerFacts } from './choosing/player-facts';
import { chooseTurn } from './choosing/turn-choice';
import { forgetBeyond } from './forgetting';
import { applyOutsideChange, changeableNaming, jumpToSnapshot } from './ground-changes';
import { GroundControl } from './ground-control';
import { GroundedReader } from './grounded-reader';
import type { GroundedProject } from './hierarchy/grounded-project';
import { countersOf } from './history/counters';
import { absentBeside, type GroundTurn, History } from './history/history';
import { horizonWithin } from './history/past';
import { outcomeAt } from './history/turn-tree';
import type { GroundLevel } from './level/ground-level';
import { GroundState } from './level/ground-state';
import type { LevelLife } from './level/level-life';
import { conditionOfChange } from './level/outside-change';
import { bindAlibis } from './revelations';
import { replay, requireExplained } from './saving/replay';
import { savedUpTo, savingRun } from './saving/save';
import type { Loss } from './saving/state-difference';

/** A simulation whose levels are grounded, and whose alibis are found by search. */
export class GroundedSimulation extends SiteSimulation {
  readonly knowsFinest = false;
  readonly intent: GroundIntent;
  /** The revealed conditions. Every alibi that is found from now on must satisfy them. */
  readonly revelations: Revelation[] = [];
  private readonly steering = new GroundControl(this);
  readonly control: SiteControl = new SiteControl(this.steering);
  history: History;
  proposal: GroundTurn | undefined;
  declare failure: GroundAlibiFailure | undefined;
  private refiner: HistoryRefiner;
  private players: PlayerFacts;
  private incremental: IncrementalRefinement | undefined;
  private memo: RefinementMemo | undefined;
  private readonly owed = new OwedAlibis(this, this.job);

  constructor(
    public ground: GroundedProject,
    options: SimulationOptions = {},
  ) {
    super(ground.project, options);
    const { job } = this;
    this.intent = new GroundIntent();
    this.history = new History(ground);
    this.refiner = new HistoryRefiner(ground, this.history, job);
    this.players = new PlayerFacts(this);
  }

  get project(): Project {
    return this.ground.project;
  }

  override get horizon(): Horizon | undefined {
    const { options, project, ground } = this;
    return super.horizon ?? (options.remembersAll ? undefined : horizonWithin(ground, historyShare(project, options)));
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

  get absent(): ReadonlySet<string> {
    return this.history.levelStateAt(this.level).absent;
  }

  get worldActs(): boolean {
    return this.ground.levels.some((level) => level.actionsByAgent.has(WORLD_AGENT));
  }

  get levelSizes(): LevelSize[] {
    return this.ground.levels.map(({ task, level }) => ({
      groundActions: task.actions.length,
      turnSeconds: level.turnSeconds,
    }));
  }

  agentsAt(level: number): readonly string[] {
    return this.ground.levels[level - 1].agents;
  }

  busyUntil(agent: string): number {
    if (this.steering.waiting.has(agent)) return Number.MAX_SAFE_INTEGER;
    return this.history.levelStateAt(this.level).busyUntil.get(agent) ?? 0;
  }

  takeProject(project: Project): void {
    this.ground.project = project;
  }

  setLevel(level: number): GroundAlibiFailure | undefined {
    this.requireLevel(level);
    if (level <= this.level) {
      this.level = level;
      this.failure = undefined;
      this.control.look();
      return undefined;
    }
    // The wait is set first, so that a refinement that is stopped counts as failed and is not started again at once.
    this.setRetry(this.history.turnCount + this.drift.retryWait, this.drift.retryWait * 2);
    this.failure = this.explain({ level, isArrival: true });
    this.level = this.failure?.turn.level ?? level;
    if (!this.failure) this.setRetry(0, 1);
    this.control.look();
    return this.failure;
  }

  /** Turns may run between two calls of this. The results that they do not invalidate are kept. */
  prepare(level: number, isTimeUp: () => boolean): boolean {
    if (!this.owed.advance(isTimeUp)) return false;
    const request = this.requestFor({ level, isArrival: true });
    if (!this.history.isBehind(level)) return true;
    if (!this.incremental?.isFor(request)) {
      if (isTimeUp()) return false;
      this.memo ??= new RefinementMemo();
      this.incremental = new IncrementalRefinement(this.ground, this.history, request, this.job, this.memo);
    }
    if (!isTimeUp()) this.incremental.advance(isTimeUp);
    return this.incremental.isOver;
  }

  /** Finds alibis without changing the level that runs. */
  explain(asked: Omit<RefineRequest, 'revelations' | 'merging' | 'seed'>): GroundAlibiFailure | undefined {
    this.settleFor(asked.level);
    const { ground, history, job, incremental, memo } = this;
    const request = this.requestFor(asked);
    if (!history.isBehind(request.level)) return undefined;
    this.incremental = undefined;
    if (request.isArrival) this.memo = undefined;
    if (incremental?.isFor(request)) return incremental.finishAndApply();
    const refiner = memo ? new HistoryRefiner(ground, history, job, undefined, memo) : this.refiner;
    return refiner.refine(request);
  }

  explainAfresh(asked: { level: number; until: number }, draw: number): GroundAlibiFailure | undefined {
    this.incremental = undefined;
    return this.refiner.refine({ ...this.requestFor(asked), seed: this.seed + draw });
  }

  /**
   * Proposes the next turn. The agents choose it, unless `dictated` gives the actions, which must be able to run
   * together in the present state. Every alibi must contain those of them that are also in `told`.
   */
  propose(dictated?: readonly GroundAction[], told?: readonly GroundAction[]): GroundTurn {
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
      observability: this.observability,
    });
    return this.proposal;
  }

  /**
   * Returns the actions that the agents would choose next. They fit around `forced`, and the agents in `idle` do
   * nothing.
   */
  choose(forced?: readonly GroundAction[], idle: readonly string[] = []): GroundAction[] {
    const { running, life, state, history, absent } = this;
    const { controlled } = this.project.settings;
    const busy = [...history.levelStateAt(this.level).busyUntil.keys()].filter((agent) => this.isBusy(agent));
    const random = new Random(this.seed, history.turnCount, this.drift.denials);
    const failedCalls = this.steering.barredCalls;
    const barred = this.steering.withBars(running, absent.size > 0 ? running.lanes.actionsNaming(absent) : undefined);
    const { turnSeconds } = running.level;
    const end = endOfTurn(history.time, turnSeconds);
    const isCutShort = roundedTime(end - history.time) < turnSeconds && this.refiner.livesAlibisOf(this.level);
    const chosen = chooseTurn(running, state, random, [...controlled, ...busy, ...this.steering.waiting, ...idle], {
      forced,
      barred,
      idleWeight: life.habits.idleWeight * (isCutShort ? turnSeconds / (end - history.time) : 1),
      weights: life.weights,
      weightOf: (action) => life.weightOf(action, state),
      steering: this.intent.steering({ life, state, time: history.time, absent, barred, failedCalls }),
    });
    const { walks } = this.control;
    const met = walks.hasAny ? chosen.filter((each) => forced?.includes(each) || !walks.missesSomebody(each)) : chosen;
    const possible = this.players.possibleAmong(this.level, met);
    return isCutShort ? this.refiner.actionsInTime(this.level, end, possible, forced ?? []) : possible;
  }

  accept(): GroundTurn {
    const kept = this.proposal && this.steering.handOver(this.running, this.proposal);
    if (kept) this.propose(kept, this.proposal?.told);
    const { level, start, end, actions, told, after } = this.takeProposal();
    const { observability } = this;
    const turn = this.history.addRoot({ level, start, end, actions, told, after, observability });
    this.drift.denials = 0;
    this.incremental = undefined;
    const { expiries } = this.history.levelStateAt(this.level);
    for (const happening of this.ground.upkeeps[level - 1].happenings(after, expiries, start, end))
      this.record(happening.change, happening.after);
    this.forget();
    this.control.look();
    return turn;
  }

  step(dictated?: readonly GroundAction[]): GroundTurn {
    this.propose(dictated);
    return this.accept();
  }

  runTo(time: number): void {
    while (this.history.time < time) {
      throwIfStopped(this.job);
      this.step();
    }
  }

  /** A grounded turn cannot be cut short. The caller runs a finer level for that time instead. */
  cutTurn(): undefined {}

  awaitingRise(): readonly GroundTurn[] {
    this.owed.settle();
    return [...this.history.waitingAt(this.level)];
  }

  proposeEdited({ actions, told, resting }: TurnEdit): GroundTurn {
    const forced = turnOf(this, told);
    return this.propose(
      actions ? turnOf(this, actions) : this.choose(forced, resting),
      forced.length > 0 ? forced : undefined,
    );
  }

  markProposal(): () => void {
    const { proposal, intent } = this;
    const { plans, failedGoals } = intent;

    const [setbacks, partialPlans] = [new Map(intent.setbacks), new Map(intent.partialPlans)];
    return () => {
      this.proposal = proposal;
      intent.plans = plans;
      Object.assign(intent, { setbacks, partialPlans, failedGoals });
    };
  }

  faultOf(calls: readonly Call[]): CallFault | undefined {
    const dictation = dictationIn(this, calls);
    return 'fault' in dictation ? dictation : undefined;
  }

  /**
   * Tries the turn on a copy of the run. Alibis must hold these very actions, and may not move a controlled agent, so one
   * action without an alibi would keep the site at a coarse level for good.
   */
  requireExplainable(calls: readonly Call[]): void {
    const { ground, history } = this;
    const finest = { level: ground.levels.length };
    if (calls.length === 0 || this.level === finest.level) return;
    const actions = turnOf(this, calls);
    const trial = this.fork(history.roots.at(-1));
    trial.propose(actions, actions);
    trial.accept();
    const failure = trial.explain(finest);
    // A site that has no alibi for its past in any case loses nothing by this turn.
    if (!failure || (failure.turn.start < history.time && this.fork(history.roots.at(-1)).explain(finest))) return;
    throw new Refusal(failureView(ground, failure).message);
  }

  applyChange(change: OutsideChange, effect: LevelEffect): GroundTurn {
    const entry = applyOutsideChange(this, change, effect);
    this.control.afterChange(change);
    return entry;
  }

  perform(call: Call, since?: number): OutsideChange[] {
    this.owed.settle();
    const changes = actAtOnce(this, call, since);
    this.control.look();
    return changes;
  }

  supply(change: OutsideChange & { effect: string }): void {
    recordChange(this, change);
  }

  suppliedFacts(predicate: string): Call[] {
    const finest = this.ground.levels[this.ground.levels.length - 1];
    const state = this.present(finest.number);
    return finest.task.facts.filter((fact) => fact.name === predicate && state.has(fact));
  }

  suppliedValue(fluent: Call): number {
    return this.present(this.ground.levels.length).value(fluent);
  }

  applyRevelation(revelation: Revelation): GroundTurn {
    this.owed.settle();
    return bindAlibis(this, revelation);
  }

  boundBy<Result>(revelation: Revelation, work: () => Result): Result {
    this.revelations.push(revelation);
    try {
      return work();
    } catch (error) {
      this.revelations.splice(this.revelations.lastIndexOf(revelation), 1);
      throw error;
    }
  }

  jumpTo(snapshot: Snapshot): GroundTurn {
    this.owed.settle();
    const entry = jumpToSnapshot(this, snapshot);
    this.control.look();
    return entry;
  }

  changeableAbout(agent: string): Changeable {
    return changeableNaming(this.ground, agent);
  }

  setFirstGoal(agent: string, goal: LevelCondition | undefined): void {
    if (goal) this.intent.firstGoals.set(agent, goal);
    else this.intent.firstGoals.delete(agent);
  }

  present(level = this.level): GroundState {
    this.settleFor(level);
    const { state, absent } = this.history.levelStateAt(level);
    const life = this.ground.lives[level - 1];
    return new GroundState(life, life.atTime(state, this.history.time), absent);
  }

  holdsAsFarAsKnown(condition: LevelCondition): boolean {
    const { history, ground } = this;
    let known = this.level;
    while (known < ground.levels.length && !history.waitingAt(known).findLast(({ change }) => !change)) known++;
    const isMet = ground.levels.slice(0, known).every(({ number }) => this.present(number).holds(condition));
    return isMet && this.players.allow(known, condition);
  }

  stateBeside(turn: GroundTurn, side: 'before' | 'after'): GroundState {
    return new GroundState(this.ground.lives[turn.level - 1], turn[side], absentBeside(turn, side));
  }

  stateAfter(turn: GroundTurn | undefined, level: number): GroundState {
    return this.stateAtTime(turn?.end ?? this.history.past.until, level, turn);
  }

  stateAtTime(time: number, level: number, latest: GroundTurn | undefined): GroundState {
    const { ground, history } = this;
    const life = ground.lives[level - 1];
    const state = latest ? outcomeAt(ground, latest, level) : history.startOf(level).state;
    return new GroundState(life, life.atTime(state, time), (latest ?? history.startOf(level)).absent);
  }

  firstUnexplained(level: number): GroundTurn | undefined {
    return this.history.waitingAt(level).at(0);
  }

  lookBack(level: number, until = this.history.time): GroundAlibiFailure | undefined {
    this.settleFor(level);
    if (this.mayArriveAfter(until)) {
      const takeBack = this.history.markAlibis();
      if (!this.explain({ level, until, isArrival: true })) return undefined;
      takeBack();
    }
    return this.explain({ level, until });
  }

  /** Nothing is forgotten while alibis are owed, so the entries up to now are still the first ones when they are found. */
  keepPast(until: number): KeptPast<SiteSimulation> {
    const { owed, level: running } = this;
    const level = this.project.levels.length;
    const { length } = this.history.roots;
    let outcome: ReturnType<KeptPast<SiteSimulation>['take']> | { error: unknown } | undefined;
    const onFound = (failure?: GroundAlibiFailure): void => {
      const history = this.history.soFar(length);
      outcome = { simulation: shallowCopy<GroundedSimulation>(this, { history, level: running }), failure };
    };
    const onError = (error: unknown): void => {
      outcome = { error };
    };
    const asked = [...(this.mayArriveAfter(until) ? [{ level, until, isArrival: true }] : []), { level, until }];
    const requests = asked.map((each) => this.requestFor(each));
    if (this.history.isBehind(level)) owed.add(requests, { onFound, onError });
    else onFound();
    return {
      prepare: (isTimeUp) => outcome !== undefined || owed.advance(isTimeUp) || outcome !== undefined,
      take: () => {
        owed.advance(() => outcome !== undefined);
        if (!outcome || 'error' in outcome) throw outcome?.error;
        return outcome;
      },
    };
  }

  override get owesAlibis(): boolean {
    return !this.owed.isEmpty;
  }

  override get isHeldUp(): boolean {
    return this.owesAlibis && this.forgetsBy(this.turnEnd);
  }

  override findOwedAlibis(isTimeUp: () => boolean): boolean {
    return this.owed.advance(isTimeUp);
  }

  reader(): PastReader {
    return new GroundedReader(this);
  }

  actionsWith(agent: string, from: number, to: number): PastAction[] {
    return finish(this.reader().actionsWith(agent, from, to));
  }

  reasonsIn({ level, alibi }: GroundTurn, agents?: ReadonlySet<string>): (string | undefined)[][] {
    return alibi ? reasonsFor(this.ground.links[level - 1], alibi, this.refiner.livesAlibisOf(level), agents) : [];
  }

  accuracyOf({ level, alibi, after }: GroundTurn): number {
    return this.ground.links[level - 1].projector.accuracy(alibi?.contradictions ?? [], after);
  }

  counters(until?: number): Map<string, number | null> {
    this.owed.settle();
    return countersOf(this, until);
  }

  failedGoals(): GoalFailure[] {
    return this.intent.failedGoals;
  }

  save(): SavedGroundedRun {
    return finish(this.saving());
  }

  saving(): Paced<SavedGroundedRun> {
    this.owed.settle();
    return savingRun(this);
  }

  /** Loads a saved run into a simulation that has not run yet. Returns what the project can no longer hold. */
  load(saved: SavedGroundedRun): Loss[] {
    const { ground, intent } = this;
    const { history, losses } = replay(ground, saved);
    this.adopt(ground, history);
    requireExplained(history, saved.level);
    this.level = saved.level;
    this.drift.denials = saved.drift.denials;
    this.setRetry(saved.drift.retryAtTurn, saved.drift.retryWait);
    intent.plans = saved.plans;
    intent.setbacks = new Map(saved.setbacks);
    intent.partialPlans = new Map(saved.partialPlans);
    intent.failedGoals = saved.failedGoals ?? [];
    for (const { change } of saved.turns) {
      const condition = change && conditionOfChange(ground.project, change);
      const isRemembered = !saved.past || (change?.heldAt ?? 0) > saved.past.until;
      if (condition && change.heldAt !== undefined && isRemembered)
        this.revelations.push({ time: change.heldAt, condition });
    }
    return losses;
  }

  fork(turn: GroundTurn | undefined, seed = this.seed): GroundedSimulation {
    const fork = new GroundedSimulation(this.ground, { ...this.options, seed });
    const saved = savedUpTo(this.save(), this.history, turn);
    fork.load(saved);
    fork.control.load(this.control.save(), saved.turns.length < this.history.roots.length);
    return fork;
  }

  /** Adds an outside change to the history. `after` is the state of `level` that the change led to. */
  record(change: OutsideChange, after: State, level = this.level): GroundTurn {
    const { time } = this.history;
    return this.history.addRoot({ level, start: time, end: time, actions: [], change, after });
  }

  /** Continues the run on a new grounding of the project, with a history that was replayed on that grounding. */
  adopt(ground: GroundedProject, history: History): void {
    this.ground = ground;
    this.history = history;
    this.refiner = new HistoryRefiner(ground, history, this.job);
    this.players = new PlayerFacts(this);
    this.incremental = undefined;
    this.memo = undefined;
    const turn = this.failure && history.find(this.failure.turn.id);
    this.failure = this.failure && turn && { ...this.failure, turn };
  }

  private requestFor(asked: Omit<RefineRequest, 'revelations' | 'merging' | 'seed'>): RefineRequest {
    const { horizon, project, history, revelations } = this;
    const merging = horizon && { until: mergedUntil(project, horizon, history.time), together: horizon.together };
    return { ...asked, revelations, merging, seed: this.seed };
  }

  /**
   * An alibi is never rewritten, and the observer may arrive next. So the alibi of the latest turn is made to meet the
   * conditions on arrival if it can.
   */
  private mayArriveAfter(until: number): boolean {
    const latest = this.history.roots.findLast(({ change }) => !change);
    return latest !== undefined && until > latest.start && this.project.life.arrivals.length > 0;
  }

  private settleFor(level: number): void {
    if (level > this.level) this.owed.settle();
  }

  /** Tells whether the oldest entry has passed the horizon by a time. */
  private forgetsBy(time: number): boolean {
    const { horizon, project, history } = this;
    return horizon !== undefined && history.roots[0]?.end <= forgottenUntil(project, horizon, time);
  }

  private forget(): void {
    const { horizon, ground, history, revelations, refiner } = this;
    if (!horizon) return;
    if (this.forgetsBy(history.time)) this.owed.settle();
    forgetBeyond(horizon, { ground, history, revelations, refinerFrom: (level) => refiner.refinerFrom(level) });
    if (!this.failure || history.find(this.failure.turn.id)) return;
    this.failure = undefined;
    this.setRetry(0, 1);
  }

  private takeProposal(): GroundTurn {
    const { proposal } = this;
    if (!proposal) throw new Error('no turn is proposed');
    this.proposal = undefined;
    return proposal;
  }
}
