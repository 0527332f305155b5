import { type Job, LimitError, throwIfStopped } from '../../../../base/job';
import { Random } from '../../../../base/random';
import type { Errands } from '../../../../project/settings/schema';
import { type Agent, ALL_NEWS, OWN, PLAN, type RoleData, SOCIAL, STEPS } from '../agents/agent';
import { createAgents, taskOf } from '../agents/create-agents';
import { eachStep, type Trip } from '../agents/trip';
import { Waiting } from '../agents/waiting';
import { Focus } from '../errands/focus';
import { Trips, type TripsHost } from '../errands/trips';
import type { Log } from '../history/log';
import { fadeText } from '../history/replay';
import { Machine } from '../machine/machine';
import { type Goal, type LiftedModel, type LiftedRule, NEVER } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { Chooser } from './chooser';
import { Decisions } from './decisions';
import { LiftedIntent } from './intent';
import { Rules } from './rules';
import { WakeTimes } from './wake-times';

/** The job is asked whether to stop each time that this many turns and examinations of agents have passed. */
const LOOKS_PER_POLL = 2000;
/** Used in place of the attempt number, to key the random choices of agents who join a turn late. */
const LATECOMERS = -1;
const NO_ORDERS: readonly ForcedCall[] = [];
const NOBODY: ReadonlySet<Agent> = new Set();

/** A call that is given to an agent, and not chosen by it. */
export interface ForcedCall {
  agent: Agent;
  schema: LiftedSchema;
  objects: readonly number[];
  isTold: boolean;
}

/** What a game has asked of a run, as far as the loop must heed it. */
export interface Overseer {
  /** Tells whether the game carries out the call that the agent has chosen. The agent then waits for it. */
  takes(agent: Agent, schema: LiftedSchema): boolean;
  /** This is called after every turn, and after its rules. */
  afterTurn(): void;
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
  readonly focus: Focus | undefined;
  readonly decisions: Decisions;
  /**
   * Draws idle times and trips. A turn's choices use a stream derived from `choices`, so choosing again changes
   * nothing.
   */
  readonly random: Random;
  readonly choices: Random;
  isOnErrands = false;
  overseer: Overseer | undefined = undefined;
  /** The ready agents from this index on joined the turn `turn` while it was being chosen. They choose last. */
  latecomers = { turn: -1, first: 0 };
  /** The facts that faded before the turn `turn`, as a flat list of table and cell. It is known once a turn has run. */
  private readonly faded = { turn: -1, cells: [] as number[] };
  private readonly acting: Agent[] = [];
  /** The agents whose trips were ended while the present turn was being chosen. */
  private readonly exposed: Agent[] = [];
  private turnsRun = 0;
  private pollAt = LOOKS_PER_POLL;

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
    const tripsHost: TripsHost = {
      random: this.random,
      idleWeight,
      setOut: (agent, trip) => {
        host.log.addTrip(trip);
        if (this.focus?.isActive) this.focus.update(agent, trip.start);
      },
      arrived: (agent, trip, turn) => {
        host.log.endTrip(trip);
        if (this.focus?.isActive) this.focus.update(agent, turn);
      },
    };
    const { waiting, intent, chooser, wakeTimes, random } = this;
    const trips = errands && new Trips(machine, waiting, agents, roleDataList, errands, tripsHost);
    this.trips = trips;
    this.focus = trips && new Focus(machine, waiting, agents, trips);
    this.decisions = new Decisions(machine, agents, waiting, intent, chooser, wakeTimes, trips, random);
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
    const { decisions } = this;
    while (this.turn < until) {
      if (this.isEmpty()) {
        this.turn++;
        this.overseer?.afterTurn();
        continue;
      }
      if (++this.turnsRun + decisions.examined > this.pollAt) {
        this.pollAt = this.turnsRun + decisions.examined + LOOKS_PER_POLL;
        throwIfStopped(this.host.job);
      }
      decisions.prepare(this.turn, this.isOnErrands);
      this.commit(this.choose(NO_ORDERS, NOBODY, 0));
    }
  }

  /**
   * Lets every agent decide that has a reason to, as the next turn would, and ends the trips that this turn would end
   * while it is chosen. The run goes on the same whether or not this is called, provided that it is called before every
   * change from outside.
   */
  decide(): void {
    const { trips } = this;
    this.decisions.prepare(this.turn, this.isOnErrands);
    if (trips?.underWay && trips.analysis.exposingSchemas.includes(true)) this.propose(NO_ORDERS, NOBODY, 0);
  }

  /**
   * Returns the calls of the next turn, chosen around some forced ones that must fit together, but without the steps of
   * trips. It does not run the turn. Call `decide` first.
   */
  propose(orders: readonly ForcedCall[], resting: ReadonlySet<Agent>, attempt: number): ForcedCall[] {
    this.decisions.prepare(this.turn, false);
    const calls: ForcedCall[] = [];
    for (const agent of this.choose(orders, resting, attempt)) {
      const { schema, objects, isTold } = agent;
      if (schema) calls.push({ agent, schema, objects: [...objects], isTold });
      agent.schema = undefined;
      agent.isTold = false;
    }
    return calls;
  }

  /** Runs the turn that `propose` returns. */
  stepAround(orders: readonly ForcedCall[], resting: ReadonlySet<Agent>, attempt: number): void {
    this.decisions.prepare(this.turn, false);
    this.commit(this.choose(orders, resting, attempt));
  }

  /** Runs a turn of exactly these calls. */
  step(orders: readonly ForcedCall[]): void {
    this.comeIntoTheOpen();
    this.decisions.prepare(this.turn, false);
    for (const { agent, schema, objects, isTold } of orders) Object.assign(agent, { schema, objects, isTold });
    this.commit([...new Set([...this.dueAgents(), ...orders.map(({ agent }) => agent)])]);
  }

  /**
   * Ends the trips of some agents, or by default of all, and sets the clock. Call it before what these agents' trips may
   * have changed is read or changed from outside.
   */
  comeIntoTheOpen(movers?: readonly number[]): void {
    const { turn, waiting } = this;
    waiting.now = turn;
    if (movers === undefined) this.endTrips(turn);
    for (const agent of movers?.flatMap((mover) => waiting.agentOf[mover] ?? []) ?? [])
      this.trips?.end(agent, turn, turn);
    this.machine.setClock(turn);
  }

  /**
   * Applies the buffered writes of an outside change. If `isSweeping`, everything that the agents know is discarded.
   */
  applyOutsideWrites(isSweeping: boolean, isCounted: boolean): void {
    const { turn, decisions, focus } = this;
    if (isSweeping) this.endTrips(turn);
    this.commitWrites(turn, turn, isCounted);
    this.rules.stir();
    if (decisions.preparedAt === turn) for (const agent of decisions.ready) this.waiting.wake(agent, 1 << OWN);
    if (!isSweeping) return;
    for (const { routes } of this.roleDataList) routes?.forget();
    this.trips?.analysis.markWatchedPlaces(this.machine.tables);
    focus?.forgetMap();
    for (const agent of this.agents) {
      this.intent.dropPlan(agent);
      focus?.update(agent, turn);
    }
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

  /**
   * Lists the fade before a turn as an effect, if there was one, or returns `undefined` if only a replay can tell. Tracks
   * that trips leave appear late in the running state, so their fades are not known here.
   */
  fadesBefore(turn: number): string[] | undefined {
    const { faded, trips, machine } = this;
    if (faded.turn !== turn || trips?.analysis.leavesFadingTracks) return undefined;
    return faded.cells.length > 0 ? [fadeText(machine, faded.cells)] : [];
  }

  /** Returns the calls of the next turn, including the steps of trips, ordered by lane. Call `decide` first. */
  callsUnderWay(orders: readonly ForcedCall[], resting: ReadonlySet<Agent>, attempt: number): ForcedCall[] {
    const calls = this.propose(orders, resting, attempt);
    for (const agent of this.trips?.underWay ? this.agents : [])
      if (agent.trip)
        eachStep(agent.trip, this.turn + 1, ({ schema, objects }, turn) => {
          if (turn === this.turn) calls.push({ agent, schema, objects, isTold: false });
        });
    return calls.sort((first, second) => first.agent.lane - second.agent.lane);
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

  /** Tells whether nothing at all is due in the next turn or at its end. */
  private isEmpty(): boolean {
    const { turn, waiting, wakeTimes, rules, machine } = this;
    return (
      !waiting.calendar.mayHave(turn) &&
      turn + 1 < wakeTimes.next &&
      turn + 1 < rules.nextTimed &&
      !machine.fading.mayFadeAt(turn + 1) &&
      !rules.isRestless &&
      turn !== this.decisions.preparedAt &&
      !this.focus?.isActive
    );
  }

  /**
   * Gives the agents their calls for the next turn, and returns all who have one or are due. If that ends trips, it
   * chooses again with the same random numbers, and the agents who have appeared choose last, so they lose no turn.
   */
  private choose(orders: readonly ForcedCall[], resting: ReadonlySet<Agent>, attempt: number): readonly Agent[] {
    const { chooser, decisions, exposed, choices, turn } = this;
    const isPlain = orders.length === 0 && resting.size === 0 && attempt === 0 && this.latecomers.turn !== turn;
    let due: readonly Agent[] = this.dueAgents();
    if (isPlain) {
      chooser.beginTurn(due.length > 1);
      if (due.length > 0) chooser.choose(due, choices, turn, 0);
    } else due = this.chooseAround(due, orders, resting, attempt);
    if (exposed.length === 0) return due;
    for (const agent of due) agent.schema = undefined;
    if (this.latecomers.turn !== turn) this.latecomers = { turn, first: decisions.ready.length };
    for (const agent of exposed.splice(0)) decisions.attend(agent, false);
    this.intent.endRound();
    return this.choose(orders, resting, attempt);
  }

  private chooseAround(
    due: readonly Agent[],
    orders: readonly ForcedCall[],
    resting: ReadonlySet<Agent>,
    attempt: number,
  ): Agent[] {
    const { chooser, machine, latecomers, choices, turn } = this;
    const mayAct = (agent: Agent): boolean =>
      !agent.isControlled &&
      agent.freeAt <= turn &&
      machine.absent[agent.id] === 0 &&
      (agent.dueAt <= turn || agent.chance > 0);
    const ordered = new Set(orders.map(({ agent }) => agent));
    const late = new Set(latecomers.turn === turn ? this.decisions.ready.slice(latecomers.first) : []);
    const isFree = (agent: Agent): boolean => !resting.has(agent) && !ordered.has(agent);
    // A game shows the turn of a focus, so everybody chooses as without the orders, and those in their way then idle.
    const keepsChoices = this.focus?.isActive === true && orders.length + resting.size > 0;
    const free = (attempt > 0 ? this.agents.filter(mayAct) : due).filter((agent) => keepsChoices || isFree(agent));
    this.beginWith(keepsChoices ? NO_ORDERS : orders);
    const [early, last] = [false, true].map((isLate) => free.filter((agent) => late.has(agent) === isLate));
    chooser.choose(early, choices, turn, attempt);
    if (last.length > 0) chooser.choose(last, choices, turn, attempt > 0 ? LATECOMERS - attempt : LATECOMERS);
    if (keepsChoices) {
      const chosen = free.filter(isFree).map((agent) => ({ agent, schema: agent.schema }));
      for (const agent of free) agent.schema = undefined;
      this.beginWith(orders);
      for (const { agent, schema } of chosen) if (schema) chooser.admit(agent, schema, agent.objects);
    }
    return [...new Set([...due, ...ordered, ...free.filter(({ schema }) => schema)])];
  }

  private beginWith(orders: readonly ForcedCall[]): void {
    this.chooser.beginTurn(true);
    for (const { agent, schema, objects, isTold } of orders) {
      this.chooser.admit(agent, schema, objects);
      agent.isTold = isTold;
    }
  }

  /** Lists the agents that act in this turn. The next call reuses the list. */
  private dueAgents(): Agent[] {
    const { acting, turn } = this;
    while (acting.length > 0) acting.pop();
    for (const agent of this.decisions.ready) if (agent.dueAt <= turn) acting.push(agent);
    return acting;
  }

  /** Ends the turn with the calls that these agents have chosen. An agent without a call has idled. */
  private commit(agents: readonly Agent[]): void {
    const { turn, machine, waiting, wakeTimes } = this;
    for (const agent of agents) {
      if (agent.schema !== undefined && this.overseer?.takes(agent, agent.schema)) agent.schema = undefined;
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
    this.faded.turn = this.turn;
    while (this.faded.cells.length > 0) this.faded.cells.pop();
    if (machine.fading.mayFadeAt(turn + 1)) this.fade();
    if (wakeTimes.readsClock) machine.setClock(turn + 1);
    this.rules.fireBefore(turn + 1);
    if (this.focus?.isActive) this.focus.review(turn + 1);
    this.overseer?.afterTurn();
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
  private commitWrites(before: number, born: number, isCounted = true): void {
    const focus = this.focus?.isActive ? this.focus : undefined;
    this.waiting.announceWrites(0);
    this.endDisturbedTrips(before);
    focus?.noteMovers();
    this.machine.apply(0, born, born, isCounted);
    focus?.settleMovers(born);
  }

  private fade(): void {
    const { machine, turn } = this;
    const { writes, fading } = machine;
    writes.writer = -1;
    fading.list(turn, writes);
    this.waiting.announceWrites(0);
    this.endDisturbedTrips(turn);
    // A trip that has just been settled may have renewed a fact.
    for (let at = 0; at < writes.count; at++) {
      if (fading.isPending(writes.tables[at], writes.cells[at])) writes.amounts[at] = Number.NaN;
      else this.faded.cells.push(writes.tables[at], writes.cells[at]);
    }
    machine.apply(0, turn);
  }

  private endDisturbedTrips(before: number): void {
    const { disturbed } = this.waiting;
    for (let agent = disturbed.pop(); agent !== undefined; agent = disturbed.pop())
      if ((agent.news & (1 << STEPS)) !== 0) this.trips?.end(agent, before, before);
  }

  private exposeTravellers(): void {
    if (!this.trips?.underWay) return;
    for (const agent of this.agents) if (agent.trip !== undefined) this.exposed.push(agent);
    this.endTrips(this.turn);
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
