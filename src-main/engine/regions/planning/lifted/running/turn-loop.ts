import { type Job, LimitError, throwIfStopped } from '../../../../base/job';
import { Random } from '../../../../base/random';
import type { Errands } from '../../../../project/settings/schema';
import { type Agent, ALL_NEWS, OWN, PLAN, type RoleData, SOCIAL, STEPS } from '../agents/agent';
import { createAgents, taskOf } from '../agents/create-agents';
import { eachStep, type Trip } from '../agents/trip';
import { Waiting } from '../agents/waiting';
import { Trips } from '../errands/trips';
import type { Log } from '../history/log';
import { Machine } from '../machine/machine';
import { type Goal, type LiftedModel, type LiftedRule, NEVER } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { Chooser } from './chooser';
import { LiftedIntent } from './intent';
import { Rules } from './rules';
import { WakeTimes } from './wake-times';

/**
 * If an agent's actions with others read more than this, it checks them every turn, which is cheaper than waiting on it
 * all.
 */
const MOST_SOCIAL_READS = 48;
/** No agent is scheduled further ahead than this, so that invalid entries do not pile up in the calendar. */
const FURTHEST_WAKE = 2000;
/** The job is asked whether to stop each time that this many agents have been examined. */
const LOOKS_PER_POLL = 2000;
/** Used in place of the attempt number, to key the random choices of agents who join a turn late. */
const LATECOMERS = -1;

/** A call that is given to an agent, and not chosen by it. */
export interface ForcedCall {
  agent: Agent;
  schema: LiftedSchema;
  objects: readonly number[];
  isTold: boolean;
}

/** What a turn loop needs from its owner. */
export interface TurnLoopHost {
  log: Log;
  job: Job;
  /** This is called when the log's segment is full and the acts of a turn have just been applied. */
  checkpoint(): void;
}

/**
 * Runs the turns of one level, driven by events. An agent is examined only when its action ends, when the idle time
 * that it drew is over, when the hours of a goal begin or end, or when something that it read has changed.
 */
export class TurnLoop {
  /** The number of turns that are over. */
  turn = 0;
  readonly machine: Machine;
  readonly agents: Agent[];
  readonly roleDataList: RoleData[];
  readonly waiting: Waiting;
  readonly intent: LiftedIntent;
  readonly chooser: Chooser;
  readonly wakeTimes: WakeTimes;
  readonly rules: Rules;
  readonly trips: Trips | undefined;
  /**
   * Draws idle times and trips. A turn's choices use a stream derived from `choices`, so choosing again changes
   * nothing.
   */
  readonly random: Random;
  readonly choices: Random;
  /** The agents who were due when the turn `preparedAt` was prepared. */
  readonly ready: Agent[] = [];
  preparedAt = -1;
  isOnErrands = false;
  private readonly batch: number[] = [];
  private readonly acting: Agent[] = [];
  /** The agents whose trips were ended while the present turn was being chosen. */
  private readonly exposed: Agent[] = [];
  private looks = 0;

  constructor(
    model: LiftedModel,
    seed: number,
    private readonly host: TurnLoopHost,
    errands: Errands | undefined,
  ) {
    const machine = new Machine(model);
    const { agents, roleDataList } = createAgents(machine);
    const { idleWeight } = model.habits;
    this.machine = machine;
    this.agents = agents;
    this.roleDataList = roleDataList;
    this.random = new Random(seed, 1);
    this.choices = new Random(seed, 2);
    this.waiting = new Waiting(machine, agents);
    this.intent = new LiftedIntent(machine, this.waiting, this.random, agents.length);
    this.chooser = new Chooser(machine, this.intent.planner.applies, idleWeight);
    this.wakeTimes = new WakeTimes(machine, roleDataList, this.waiting);
    this.rules = new Rules(machine, {
      expose: (rule) => this.trips?.analysis.exposingRules[rule.index] && this.endTrips(this.turn),
      commitWrites: () => this.commitWrites(this.turn, this.turn),
      fired: (rule, times) => this.logRule(rule, times),
      // A rule may fire late within a coarse turn, so one that the alibi left out would seem to be still due at its
      // end.
      passed: (rule) => this.isOnErrands && this.logRule(rule, 1),
    });
    const setOut = (trip: Trip): void => host.log.addTrip(trip);
    this.trips =
      errands && new Trips(machine, this.waiting, roleDataList, errands, { random: this.random, idleWeight, setOut });
    this.wakeAll();
  }

  useErrands(isOn: boolean): void {
    const { trips } = this;
    if (!trips || isOn === this.isOnErrands) return;
    this.setErrands(isOn);
    this.waiting.now = this.turn;
    this.endTrips(this.turn);
    const isDifferent = ({ index }: LiftedSchema): boolean => trips.rates[index] !== 1;
    for (const { choices, firstSocial, agents } of this.roleDataList) {
      const first = choices.findIndex(isDifferent);
      for (const agent of first < 0 ? [] : agents)
        if (!agent.plan) this.waiting.wake(agent, 1 << (first < firstSocial ? OWN : SOCIAL));
    }
  }

  /** Sets the mode and does nothing else, as a restored run needs. */
  setErrands(isOn: boolean): void {
    const { trips, chooser } = this;
    if (!trips) return;
    this.isOnErrands = isOn;
    trips.analysis.markWatchedPlaces(this.machine.tables);
    this.intent.planner.seek = isOn ? (self, task, means) => trips.seek(self, task, means, this.turn) : undefined;
    chooser.rates.set(trips.rates.map((rate) => (isOn ? rate : 1)));
    chooser.exposure = isOn
      ? ({ index }) => trips.analysis.exposingSchemas[index] && this.exposeTravellers()
      : undefined;
  }

  runTo(until: number): void {
    if (until >= NEVER) throw new LimitError('size', `a run cannot last ${NEVER.toLocaleString('en-US')} turns`);
    const { waiting, wakeTimes, rules, machine } = this;
    while (this.turn < until) {
      const { turn } = this;
      const isEmpty =
        !waiting.calendar.mayHave(turn) &&
        turn + 1 < wakeTimes.next &&
        turn + 1 < rules.nextTimed &&
        !machine.fading.mayFadeAt(turn + 1) &&
        !rules.isRestless &&
        turn !== this.preparedAt;
      if (isEmpty) {
        this.turn++;
        continue;
      }
      if (++this.looks > LOOKS_PER_POLL) {
        this.looks = 0;
        throwIfStopped(this.host.job);
      }
      this.prepare(this.isOnErrands);
      const due = this.dueAgents();
      if (due.length > 0) {
        this.chooser.beginTurn(due.length > 1);
        this.chooser.choose(due, this.choices, turn, 0);
      }
      this.commit(this.exposed.length > 0 ? this.chooseForExposed() : due);
    }
  }

  /**
   * Returns the calls of the next turn, chosen around some forced ones that must fit together. It does not run the
   * turn.
   */
  propose(orders: readonly ForcedCall[], resting: ReadonlySet<Agent>, attempt: number): ForcedCall[] {
    const { chooser, machine, turn } = this;
    this.prepareInTheOpen();
    const mayAct = (agent: Agent): boolean =>
      !agent.isControlled &&
      agent.freeAt <= turn &&
      machine.absent[agent.id] === 0 &&
      (agent.dueAt <= turn || agent.chance > 0);
    const ordered = new Set(orders.map(({ agent }) => agent));
    const due = (attempt > 0 ? this.agents.filter(mayAct) : this.dueAgents()).filter(
      (agent) => !resting.has(agent) && !ordered.has(agent),
    );
    chooser.beginTurn(true);
    for (const { agent, schema, objects } of orders) chooser.admit(agent, schema, objects);
    chooser.choose(due, this.choices, turn, attempt);
    const chosen = due.flatMap((agent) =>
      agent.schema ? [{ agent, schema: agent.schema, objects: [...agent.objects], isTold: false }] : [],
    );
    for (const agent of [...due, ...ordered]) agent.schema = undefined;
    return [...orders, ...chosen];
  }

  /** Runs a turn of exactly these calls. */
  step(orders: readonly ForcedCall[]): void {
    this.prepareInTheOpen();
    for (const { agent, schema, objects, isTold } of orders) Object.assign(agent, { schema, objects, isTold });
    this.commit([...new Set([...this.dueAgents(), ...orders.map(({ agent }) => agent)])]);
  }

  /** Ends all trips and sets the clock. Call it before the state is read or changed from outside. */
  comeIntoTheOpen(): void {
    this.waiting.now = this.turn;
    this.endTrips(this.turn);
    this.machine.setClock(this.turn);
  }

  /**
   * Applies the buffered writes of an outside change. If `isSweeping`, everything that the agents know is discarded.
   */
  applyOutsideWrites(isSweeping: boolean, isCounted: boolean): void {
    this.waiting.announceWrites(0);
    this.machine.apply(0, this.turn, this.turn, isCounted);
    this.rules.stir();
    if (this.preparedAt === this.turn) for (const agent of this.ready) this.waiting.wake(agent, 1 << OWN);
    if (!isSweeping) return;
    for (const { routes } of this.roleDataList) routes?.forget();
    this.trips?.analysis.markWatchedPlaces(this.machine.tables);
    for (const agent of this.agents) this.intent.dropPlan(agent);
    this.wakeAll();
  }

  setFirstGoal(agent: Agent, goal: Goal | undefined): void {
    if (agent.firstGoal?.goal === goal) return;
    agent.firstGoal = goal && taskOf(this.machine, agent.roleData, goal);
    if (goal) this.wakeTimes.watch(goal.formula);
    this.waiting.now = this.turn;
    this.waiting.wake(agent, ALL_NEWS);
  }

  /** Returns the turn before which an agent's last action is over. A step of its trip counts as an action. */
  freeAt({ freeAt, trip }: Agent): number {
    let turn = freeAt;
    if (trip)
      eachStep(trip, this.turn, (step, start) => {
        turn = start + step.schema.turns;
      });
    return turn;
  }

  /** The trips under way. */
  travelling(): Trip[] {
    return this.trips?.underWay ? this.agents.flatMap(({ trip }) => trip ?? []) : [];
  }

  /** Starts a run that has taken no turn but was given a later turn and its state. Every agent then decides afresh. */
  startAfresh(freeAt: (agent: Agent) => number): void {
    this.waiting.calendar.load([]);
    for (const agent of this.agents) {
      agent.freeAt = freeAt(agent);
      agent.wakeAt = NEVER;
    }
    this.wakeAll();
  }

  wakeAll(news = ALL_NEWS): void {
    this.waiting.now = this.turn;
    for (const agent of this.agents) this.waiting.wake(agent, news);
  }

  /** Ends all trips, and lets every agent decide that has a reason to. The turn does not run. */
  prepareInTheOpen(): void {
    this.comeIntoTheOpen();
    this.prepare(false);
  }

  /**
   * Lets every agent decide that has a reason to. A second call in one turn handles only what has changed since the
   * first.
   */
  private prepare(mayTravel: boolean): void {
    const { turn, waiting, wakeTimes, machine, batch } = this;
    waiting.now = turn;
    if (this.preparedAt !== turn) {
      this.preparedAt = turn;
      while (this.ready.length > 0) this.ready.pop();
      this.intent.beginTurn();
      machine.reads.close(0);
      if (wakeTimes.readsClock) machine.setClock(turn);
    }
    if (turn >= wakeTimes.next) wakeTimes.enter(turn);
    for (waiting.calendar.take(turn, batch); batch.length > 0; waiting.calendar.take(turn, batch)) {
      this.looks += batch.length;
      for (let lane = batch.pop(); lane !== undefined; lane = batch.pop())
        if (this.agents[lane].wakeAt === turn) this.attend(this.agents[lane], mayTravel);
    }
    this.intent.endRound();
    waiting.now = turn + 1;
  }

  private attend(agent: Agent, mayTravel: boolean): void {
    const { turn, waiting } = this;
    if (agent.trip !== undefined && this.travelsOn(agent, agent.trip)) return;
    agent.wakeAt = NEVER;
    if (agent.freeAt > turn || this.machine.absent[agent.id] === 1) {
      agent.dueAt = NEVER;
      agent.chance = -1;
      if (agent.freeAt > turn) waiting.schedule(agent, agent.freeAt);
      return;
    }
    if ((agent.news & ~(1 << SOCIAL)) !== 0 || agent.retryAt <= turn) this.think(agent, mayTravel);
    else if (agent.news !== 0) this.weighCompany(agent);
    if (agent.dueAt > turn) {
      const next = agent.trip ? agent.trip.end : agent.news !== 0 ? turn + 1 : agent.dueAt;
      const soonest = Math.min(next, agent.retryAt);
      if (soonest < NEVER) waiting.schedule(agent, agent.trip ? soonest : Math.min(soonest, turn + FURTHEST_WAKE));
    } else if (agent.readyAt !== turn) {
      agent.readyAt = turn;
      this.ready.push(agent);
    }
  }

  /** Ends a trip that is over or no longer wanted. Returns whether the trip continues. */
  private travelsOn(agent: Agent, trip: Trip): boolean {
    const { turn, waiting, machine } = this;
    const isPunctual = agent.retryAt > turn;
    if (turn < trip.end && isPunctual && (agent.news & (1 << STEPS)) === 0) {
      const start = machine.reads.open();
      if (this.intent.staysOnCourse(agent)) {
        agent.news &= 1 << PLAN;
        agent.wakeAt = NEVER;
        waiting.cancel(agent, OWN);
        waiting.waitOnReads(agent, OWN, start);
        waiting.schedule(agent, Math.min(trip.end, agent.retryAt));
        return true;
      }
      machine.reads.close(start);
    }
    // An agent that arrives with nothing changed in the meantime takes the next step of its plan without deciding
    // again.
    const isUndisturbed = agent.news === 0 && isPunctual;
    this.trips?.end(agent, turn, turn);
    if (isUndisturbed && agent.plan?.step === 0 && agent.freeAt <= turn) {
      agent.news = 0;
      agent.dueAt = turn;
    }
    return false;
  }

  private think(agent: Agent, mayTravel: boolean): void {
    const { turn, waiting, machine } = this;
    const trips = mayTravel ? this.trips : undefined;
    const start = machine.reads.open();
    const resolve = this.intent.resolve(agent, turn);
    agent.news = resolve === 'postponed' ? 1 << OWN : 0;
    waiting.cancel(agent, OWN);
    waiting.cancel(agent, SOCIAL);
    const isTravelling =
      resolve === 'plan'
        ? trips?.tryRoute(agent, turn)
        : resolve === 'free' && trips?.tryWander(agent, turn, this.wakeTimes.next);
    if (resolve === 'free' && !isTravelling) {
      this.chooser.weigh(agent, 0, agent.roleData.firstSocial);
      waiting.waitOnReads(agent, OWN, start);
      this.weighCompany(agent);
      return;
    }
    agent.chance = -1;
    agent.dueAt = resolve === 'plan' && !isTravelling ? turn : NEVER;
    if (isTravelling) waiting.waitOnReads(agent, OWN, start);
    else machine.reads.close(start);
  }

  /** Weighs a free agent's actions with others. If its chance to act has changed, draws again when it will act. */
  private weighCompany(agent: Agent): void {
    const { turn, waiting, chooser } = this;
    const { reads, crowds } = this.machine;
    const { weights, roleData } = agent;
    agent.news = 0;
    if (roleData.firstSocial < weights.length) {
      const start = reads.open();
      crowds.wasAsked = false;
      chooser.weigh(agent, roleData.firstSocial, weights.length);
      agent.isInCrowd = crowds.wasAsked;
      waiting.cancel(agent, SOCIAL);
      if (reads.count - start <= MOST_SOCIAL_READS) waiting.waitOnReads(agent, SOCIAL, start);
      else {
        reads.close(start);
        agent.news = 1 << SOCIAL;
      }
    }
    let total = 0;
    for (let at = 0; at < weights.length; at++) total += weights[at];
    const chance = total > 0 ? total / (total + chooser.idleWeight) : 0;
    // The idle time is memoryless, so a draw stays valid for as long as the chance stays the same.
    if (chance === agent.chance) return;
    agent.chance = chance;
    agent.dueAt = chance > 0 ? Math.min(NEVER, turn + this.random.failuresBefore(chance)) | 0 : NEVER;
  }

  /** Lists the agents that act in this turn. The next call reuses the list. */
  private dueAgents(): Agent[] {
    const { acting, ready, turn } = this;
    while (acting.length > 0) acting.pop();
    for (const agent of ready) if (agent.dueAt <= turn) acting.push(agent);
    return acting;
  }

  /** Ends the turn with the calls that these agents have chosen. An agent without a call has idled. */
  private commit(agents: readonly Agent[]): void {
    const { turn, machine, waiting, wakeTimes } = this;
    for (const agent of agents) {
      if (agent.schema !== undefined) this.begin(agent, agent.schema);
      else agent.news |= 1 << (agent.plan ? OWN : SOCIAL);
      agent.chance = -1;
      agent.dueAt = NEVER;
      agent.wakeAt = NEVER;
      waiting.wake(agent, 0);
    }
    if (machine.writes.count > 0) this.commitWrites(turn, turn + 1);
    this.turn++;
    if (this.host.log.isSegmentFull) this.host.checkpoint();
    if (machine.fading.mayFadeAt(turn + 1)) this.fade();
    if (wakeTimes.readsClock) machine.setClock(turn + 1);
    this.rules.fireBefore(turn + 1);
  }

  private begin(agent: Agent, schema: LiftedSchema): void {
    const { machine, turn, intent } = this;
    const { id, objects, plan } = agent;
    machine.writes.writer = id;
    machine.effects[schema.index](id, objects);
    machine.tally.runs[schema.index]++;
    this.host.log.addAct(turn, schema, id, objects, agent.isTold);
    agent.schema = undefined;
    agent.isTold = false;
    agent.freeAt = Math.min(NEVER, turn + schema.turns);
    agent.news |= 1 << OWN;
    if (schema.move === undefined) intent.doubt(agent);
    if (plan === undefined) return;
    const { next } = plan;
    const isNext =
      next.objects === objects ||
      (next.schema === schema && next.objects.every((each, at) => at === schema.actorAt || each === objects[at]));
    if (isNext) plan.advance(1);
    else agent.news |= 1 << PLAN;
    if (plan.isOver) intent.dropPlan(agent);
  }

  /**
   * Applies the buffered writes. First the affected travellers' trips are ended, keeping their steps before turn
   * `before`.
   */
  private commitWrites(before: number, born: number): void {
    this.waiting.announceWrites(0);
    this.endDisturbedTrips(before);
    this.machine.apply(0, born);
  }

  private fade(): void {
    const { machine, turn } = this;
    const { writes, fading } = machine;
    writes.writer = -1;
    fading.list(turn, writes);
    this.waiting.announceWrites(0);
    this.endDisturbedTrips(turn);
    // A trip that has just been settled may have renewed a fact.
    for (let at = 0; at < writes.count; at++)
      if (fading.isPending(writes.tables[at], writes.cells[at])) writes.amounts[at] = Number.NaN;
    machine.apply(0, turn);
  }

  private endDisturbedTrips(before: number): void {
    const { disturbed } = this.waiting;
    for (let agent = disturbed.pop(); agent !== undefined; agent = disturbed.pop())
      if ((agent.news & (1 << STEPS)) !== 0) this.trips?.end(agent, before, before);
  }

  /** Ends all trips, and returns whether there were any. */
  private exposeTravellers(): boolean {
    if (!this.trips?.underWay) return false;
    for (const agent of this.agents) if (agent.trip !== undefined) this.exposed.push(agent);
    this.endTrips(this.turn);
    return true;
  }

  /**
   * Lets the agents whose trips were just ended choose after the others, so they lose no turn. Returns all who are due.
   */
  private chooseForExposed(): Agent[] {
    const exposed = this.exposed.splice(0);
    for (const agent of exposed) this.attend(agent, false);
    this.intent.endRound();
    const due = exposed.filter(({ dueAt }) => dueAt <= this.turn);
    this.chooser.choose(due, this.choices, this.turn, LATECOMERS);
    return this.dueAgents();
  }

  private endTrips(before: number): void {
    const { trips } = this;
    if (trips?.underWay) for (const agent of this.agents) trips.end(agent, before, before);
  }

  private logRule({ index, rule }: LiftedRule, times: number): void {
    const change = { kind: 'rule' as const, name: rule.name, effect: rule.effect.text, ...(times > 1 && { times }) };
    this.host.log.addChange({ turn: this.turn, change, rule: index });
  }
}
