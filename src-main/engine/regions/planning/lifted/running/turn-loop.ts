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

/** An agent whose actions with others read more than this looks again each turn, which is cheaper than waiting on it all. */
const MOST_SOCIAL_READS = 48;
/** Nobody is entered in the calendar further ahead, so that void entries do not pile up. */
const FURTHEST_WAKE = 2000;
/** The job is asked whether to stop each time that so many agents have been looked at. */
const LOOKS_PER_POLL = 2000;
/** In place of an attempt: the key of the choices of those who join a turn late. */
const LATECOMERS = -1;

/** A call that is given to an agent, and not chosen by it. */
export interface ForcedCall {
  agent: Agent;
  schema: LiftedSchema;
  objects: readonly number[];
  isTold: boolean;
}

/** What a run needs of whoever keeps it. */
export interface TurnLoopHost {
  log: Log;
  job: Job;
  /** The log's segment is full, and the acts of a turn have just been made. */
  checkpoint(): void;
}

/**
 * The turns of one level, event by event. An agent is looked at only when its action ends, when its drawn run of idle
 * turns ends, when the hours of a goal change, or when something that it read has changed.
 */
export class TurnLoop {
  /** The turns that are over. */
  turn = 0;
  readonly machine: Machine;
  readonly agents: Agent[];
  readonly roleDataList: RoleData[];
  readonly waiting: Waiting;
  readonly intent: LiftedIntent;
  readonly chooser: Chooser;
  readonly timetable: WakeTimes;
  readonly rules: Rules;
  readonly trips: Trips | undefined;
  /** Draws idle turns and trips. A turn's choices branch from `choices`, so that choosing again changes nothing. */
  readonly random: Random;
  readonly choices: Random;
  /** The agents who were due when the turn `preparedAt` was prepared. */
  readonly ready: Agent[] = [];
  preparedAt = -1;
  isOnErrands = false;
  private readonly batch: number[] = [];
  private readonly acting: Agent[] = [];
  /** Those whose trips were ended while the present turn was being chosen. */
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
    this.timetable = new WakeTimes(machine, roleDataList, this.waiting);
    this.rules = new Rules(machine, {
      expose: (rule) => this.trips?.analysis.exposingRules[rule.index] && this.endTrips(this.turn),
      commitWrites: () => this.commitWrites(this.turn, this.turn),
      fired: (rule, times) => this.logRule(rule, times),
      // Within a coarse turn a rule may be late, so one that the alibi left out would seem to be still due at its end.
      // A replay of a rule that touches fading facts would renew them.
      passed: (rule) =>
        this.isOnErrands && !rule.effects.some(({ layout }) => layout.lifetime > 0) && this.logRule(rule, 1),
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

  /** Only sets the mode, as for a run that is restored. */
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
    const { waiting, timetable, rules, machine } = this;
    while (this.turn < until) {
      const { turn } = this;
      const isEmpty =
        !waiting.calendar.mayHave(turn) &&
        turn + 1 < timetable.next &&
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

  /** The calls of the next turn around some that are ordered, which must fit together. It takes no turn. */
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

  /** Takes a turn of exactly these calls. */
  step(orders: readonly ForcedCall[]): void {
    this.prepareInTheOpen();
    for (const { agent, schema, objects, isTold } of orders) Object.assign(agent, { schema, objects, isTold });
    this.commit([...new Set([...this.dueAgents(), ...orders.map(({ agent }) => agent)])]);
  }

  /** To be called before the state is read or changed from outside. It ends all trips, and sets the clock. */
  comeIntoTheOpen(): void {
    this.waiting.now = this.turn;
    this.endTrips(this.turn);
    this.machine.setClock(this.turn);
  }

  /** Makes the machine's listed writes, which come from outside. With `isSweeping`, nothing that agents know still counts. */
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
    if (goal) this.timetable.watch(goal.formula);
    this.waiting.now = this.turn;
    this.waiting.wake(agent, ALL_NEWS);
  }

  /** The turn before which an agent's last action is over, a step of its trip included. */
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

  /** For a run that has taken no turn, and has been given a later turn and its state. Everybody then thinks anew. */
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

  private prepareInTheOpen(): void {
    this.comeIntoTheOpen();
    this.prepare(false);
  }

  /** Lets everybody think who has a reason to. A second call in one turn only sees to what has changed since. */
  private prepare(mayTravel: boolean): void {
    const { turn, waiting, timetable, machine, batch } = this;
    waiting.now = turn;
    if (this.preparedAt !== turn) {
      this.preparedAt = turn;
      while (this.ready.length > 0) this.ready.pop();
      this.intent.beginTurn();
      machine.reads.close(0);
      if (timetable.readsClock) machine.setClock(turn);
    }
    if (turn >= timetable.next) timetable.enter(turn);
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

  /** Ends a trip that is over or no longer wanted. Says whether it goes on. */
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
    // One who arrives with nothing changed meanwhile has no need to think before the next step of its plan.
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
        : resolve === 'free' && trips?.tryWander(agent, turn, this.timetable.next);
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

  /** Weighs a free agent's actions with others, and draws when it will act if its chance to has changed. */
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
    // Idle turns have no memory, so a draw stands for as long as the chance does.
    if (chance === agent.chance) return;
    agent.chance = chance;
    agent.dueAt = chance > 0 ? Math.min(NEVER, turn + this.random.failuresBefore(chance)) | 0 : NEVER;
  }

  /** The list is used again by the next call. */
  private dueAgents(): Agent[] {
    const { acting, ready, turn } = this;
    while (acting.length > 0) acting.pop();
    for (const agent of ready) if (agent.dueAt <= turn) acting.push(agent);
    return acting;
  }

  /** Ends the turn with the calls that these agents hold. One who holds none has idled. */
  private commit(agents: readonly Agent[]): void {
    const { turn, machine, waiting, timetable } = this;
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
    if (timetable.readsClock) machine.setClock(turn + 1);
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

  /** Travellers whom the writes concern keep their steps before turn `before`, and are put in place first. */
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

  /** Says whether there were any. */
  private exposeTravellers(): boolean {
    if (!this.trips?.underWay) return false;
    for (const agent of this.agents) if (agent.trip !== undefined) this.exposed.push(agent);
    this.endTrips(this.turn);
    return true;
  }

  /** They choose after the others, so that the end of their trips costs them no turn. Gives all who are due in it. */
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
