import { firstPast } from '../../../../base/binary-search';
import type { Random } from '../../../../base/random';
import type { Errands } from '../../../../project/settings/schema';
import { type Agent, OWN, type RoleData, STEPS } from '../agents/agent';
import { eachStep, placeBefore, type Trip, TripSettler } from '../agents/trip';
import type { Waiting } from '../agents/waiting';
import { type Weight, weightTemplate } from '../code/actions';
import type { Machine } from '../machine/machine';
import { needsOf, partNeeds } from '../model/access';
import type { LiftedFormula, LiftedVariable } from '../model/formula';
import type { ActionStep, LiftedSchema } from '../model/schema';
import type { MoveRoute } from '../planning/map-cache';
import { digestOf } from '../planning/route-digest';
import type { Routes } from '../planning/routes';
import type { CompiledAction, GoalTask } from '../planning/task';
import { type IsStop, stopTemplate } from './stops';
import { findMeans, SHARED, TripAnalysis } from './trip-analysis';

/** A wandering agent decides again after this many steps, so that an interruption wastes few of them. */
const MOST_WANDERED_STEPS = 48;
/** For this many turns after somebody has looked for an agent, that agent walks step by step and takes no trip. */
const SOUGHT_TURNS = 10;
/** The reasons for which every trip ends at a place, as bits. */
const [MEETING, FOCUS] = [1, 2];
/** Marks the places of the next focus while the last one is cleared. */
const STAYING = 4;

export interface TripsHost {
  random: Random;
  idleWeight: number;
  setOut(agent: Agent, trip: Trip): void;
  /** This is called when an agent is back in the state, from the start of a turn. */
  arrived(agent: Agent, trip: Trip, turn: number): void;
}

/**
 * Runs the errand level. An agent that follows a route, or wanders because it has nothing to do, is taken out of the
 * state and put back at the end. Its way is drawn in advance, just as the finest level would have drawn it. Anything
 * that could change that way wakes the agent and cuts the trip short, so the steps that are kept are always valid. A
 * step that is not part of a trip is said to be taken *in the open*.
 */
export class Trips {
  /** How many agents are on a trip. */
  underWay = 0;
  readonly analysis: TripAnalysis;
  /** The factor on the weights of each schema. */
  readonly rates: number[];
  readonly hasRates: boolean;
  private readonly isMeans: boolean[];
  private readonly weights: Weight[];
  /** For each place, the reasons for which every trip ends there. */
  private readonly endsTrips: Uint8Array;
  /** For each lane, the lowest and the highest number among the places of the agent's trip, or -1 without a trip. */
  private readonly lowestPlaces: Int32Array;
  private readonly highestPlaces: Int32Array;
  /** The test for a stop of each role. */
  private readonly stops: IsStop[] = [];
  /** True for each goal that may start or cease to apply with any step. An agent with such a goal takes no trips. */
  private readonly isFickle: boolean[];
  /** The tables of facts about movers that trips change, each with the column of the mover. */
  private readonly ownFacts: [table: number, column: number][];
  private readonly sought = new Map<LiftedFormula, Agent[]>();
  private readonly settler: TripSettler;
  private readonly exitWeights: number[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly waiting: Waiting,
    private readonly agents: readonly Agent[],
    roleDataList: readonly RoleData[],
    { moves, meetingPlaces, rates }: Errands,
    private readonly host: TripsHost,
  ) {
    const { model } = machine;
    const means = findMeans(model).means.filter(({ action }) => moves.includes(action.name));
    this.analysis = new TripAnalysis(model, means);
    this.isMeans = model.schemas.map((schema) => means.includes(schema));
    this.rates = model.schemas.map(({ action: { name } }) => (Object.hasOwn(rates, name) ? rates[name] : 1));
    this.hasRates = this.rates.some((rate) => rate !== 1);
    this.weights = model.schemas.map((schema) =>
      machine.compiled(`weight ${schema.index}`, () => weightTemplate(model, schema)),
    );
    this.endsTrips = new Uint8Array(model.universe.world + 1);
    for (const name of meetingPlaces) this.endsTrips[model.universe.numberOf(name)] = MEETING;
    this.lowestPlaces = new Int32Array(agents.length).fill(-1);
    this.highestPlaces = new Int32Array(agents.length).fill(-1);
    for (const { role, choices } of roleDataList) {
      const deeds = choices.filter((schema) => !means.includes(schema) || !role.moves.includes(schema));
      this.stops[role.index] = machine.compiled(`stops ${role.index} ${moves}`, () => stopTemplate(model, role, deeds));
    }
    this.isFickle = model.goals.map(({ when, self }) => this.analysis.followsTrip(when, self));
    this.ownFacts = [...this.analysis.traces].flatMap(([layout, column]) =>
      layout.isNumber || column === SHARED ? [] : [[layout.index, column] as [number, number]],
    );
    for (const [table, column] of this.ownFacts) machine.tables[table].index(column);
    for (const { move } of means) {
      const needs = [
        ...(move?.conditions ?? []).flatMap((part) => needsOf(part)),
        ...(move?.sideEffects ?? []).flatMap((part) => partNeeds(part, 0)),
      ];
      for (const { layout } of needs) waiting.bindSteps(layout.index);
    }
    // The changes to the traveller's own facts are announced only once, when it arrives.
    const leavesTracks = [...this.analysis.traces.values()].includes(SHARED);
    this.settler = new TripSettler(machine, leavesTracks ? (from) => waiting.announceWrites(from) : undefined);
  }

  /** Sends an agent on a trip along as much of its plan's route as possible, provided that is more than one step. */
  tryRoute(agent: Agent, turn: number): boolean {
    const { plan } = agent;
    if (plan === undefined) return false;
    const route = plan.legs[plan.leg];
    if (route.length - plan.step < 2 || !this.mayTravel(agent, turn)) return false;
    const { reads } = this.machine;
    const { canStep } = agent.roleData.routes as Routes;
    const noted = reads.open();
    let count = 0;
    let next = turn;
    let end = turn;
    let isMet = false;
    const digest = this.analysis.watchesPlaces ? null : digestOf(this.machine, route);
    if (digest && this.isMeans[digest.schema.index]) {
      const { schema, places } = digest;
      canStep[schema.index](agent.id, route[plan.step].objects);
      while (plan.step + count < places.length && !isMet) isMet = this.endsTrips[places[plan.step + count++]] !== 0;
      end = turn + (count - 1) * schema.turns + 1;
    }
    for (let tested: LiftedSchema | undefined; plan.step + count < route.length && !isMet; count++) {
      const step = route[plan.step + count];
      const { schema } = step;
      if (this.analysis.watchesPlaces || schema !== tested) {
        if (!this.isCovert(step)) break;
        // The plan has already shown that the step can be taken. The test runs again only to log what it reads.
        canStep[schema.index](agent.id, step.objects);
        if (schema.move?.isUniform) tested = schema;
      }
      end = next + 1;
      next += schema.turns;
      isMet = this.endsTrips[step.to] !== 0;
    }
    if (count < 2) {
      reads.close(noted);
      return false;
    }
    this.waiting.waitOnReads(agent, STEPS, noted);
    this.setOut(agent, route[plan.step].from, turn, route, plan.step, count, undefined, end);
    return true;
  }

  /**
   * If an agent can do nothing but move, draws its steps up to the next place where it might do more, or up to turn
   * `until`.
   */
  tryWander(agent: Agent, turn: number, until: number): boolean {
    const { id, roleData, kept } = agent;
    const { routes, role } = roleData;
    if (routes === undefined || until <= turn + 1) return false;
    for (const { index } of role.moves) if (kept.undoneBy[index] !== undefined) return false;
    const start = routes.placeOf(id);
    if (start < 0 || !this.mayTravel(agent, turn) || this.isStop(agent, start)) return false;

    const { trial, writes, reads, sideEffects, tables } = this.machine;
    const { random, idleWeight } = this.host;
    const { depth } = trial;
    const noted = reads.open();
    const steps: ActionStep[] = [];
    const turns: number[] = [];
    let end = turn;
    for (let place = start, next = turn; steps.length < MOST_WANDERED_STEPS; ) {
      const total = this.weighExits(agent, routes, place);
      if (total <= 0) break;
      next = Math.min(until, next + random.failuresBefore(total / (total + idleWeight))) | 0;
      if (next >= until) {
        end = until;
        break;
      }
      const step = this.drawExit(routes.exitsOf(place), random.next() * total);
      if (!step.isQuiet) {
        const from = writes.count;
        sideEffects[step.schema.index](id, step.objects);
        const isDefined = writes.firstUndefined(tables, from) < 0;
        trial.take(writes, from);
        if (!isDefined) break;
      }
      steps.push(step);
      turns.push(next);
      end = next + 1;
      next += step.schema.turns;
      place = step.to;
      if (next >= until || this.isStop(agent, place)) break;
    }
    trial.undoTo(depth);
    if (end === turn) {
      reads.close(noted);
      return false;
    }
    this.waiting.waitOnReads(agent, STEPS, noted);
    this.setOut(agent, start, turn, steps, 0, steps.length, turns, end);
    return true;
  }

  /**
   * Ends the trips of the agents that a search may need to find, and keeps them off trips for a while. Returns whether
   * any of them was on a trip.
   */
  seek(seeker: number, task: GoalTask, means: readonly CompiledAction[], turn: number): boolean {
    const { underWay } = this;
    this.seekEach(seeker, task.goal.formula, task.goal.self, turn);
    for (const { schema, isRouted } of means)
      if (!isRouted) this.seekEach(seeker, schema.precondition, schema.actor, turn);
    return this.underWay < underWay;
  }

  /** Puts a traveller where its steps before turn `before` have brought it. See `TripSettler.settle` for `now`. */
  end(agent: Agent, before: number, now: number): void {
    const { trip, id } = agent;
    if (trip === undefined) return;
    const { waiting, settler } = this;
    agent.trip = undefined;
    this.underWay--;
    this.highestPlaces[agent.lane] = -1;
    trip.count = settler.settle(trip, before, now);
    trip.end = Math.min(trip.end, before);
    agent.freeAt = settler.freeAt;
    if (trip.turns === undefined && trip.count > 0) agent.plan?.advance(trip.count);
    if (agent.plan?.isOver) agent.plan = undefined;
    for (const [index, column] of this.ownFacts) {
      const table = this.machine.tables[index];
      if (table.indexes.length === 1) {
        if (table.get(id) === 1) waiting.announce(index, id, id);
      } else for (const item of table.index(column)[id]) waiting.announce(index, table.cellOf(column, id, item), id);
    }
    waiting.cancel(agent, STEPS);
    waiting.wake(agent, 1 << OWN);
    this.host.arrived(agent, trip, before);
  }

  /** Makes a trip the agent's own. The state must already lack the agent. */
  adopt(agent: Agent, trip: Trip): void {
    const { steps, first, count, place } = trip;
    let [lowest, highest] = [place, place];
    const places = steps.digest?.places;
    for (let at = first; at < first + count; at++) {
      const to = places ? places[at] : steps[at].to;
      if (to < lowest) lowest = to;
      else if (to > highest) highest = to;
    }
    this.lowestPlaces[agent.lane] = lowest;
    this.highestPlaces[agent.lane] = highest;
    agent.trip = trip;
    this.underWay++;
  }

  isFocusPlace(place: number): boolean {
    return place >= 0 && (this.endsTrips[place] & FOCUS) !== 0;
  }

  /** Replaces the places in focus, and returns the new ones in ascending order. A place may be listed twice. */
  moveFocus(before: readonly number[], after: readonly number[]): Int32Array {
    const { endsTrips } = this;
    const entered: number[] = [];
    for (let at = 0; at < after.length; at++) {
      if ((endsTrips[after[at]] & (FOCUS | STAYING)) === 0) entered.push(after[at]);
      endsTrips[after[at]] |= STAYING;
    }
    for (let at = 0; at < before.length; at++) endsTrips[before[at]] &= ~FOCUS;
    for (let at = 0; at < after.length; at++) endsTrips[after[at]] = (endsTrips[after[at]] & MEETING) | FOCUS;
    return new Int32Array(entered).sort();
  }

  /** Shortens the trips that lead through some new places of the focus, given in ascending order. */
  stopAtFocus(sorted: Int32Array, turn: number): void {
    if (sorted.length === 0 || this.underWay === 0) return;
    const { lowestPlaces, highestPlaces } = this;
    for (let lane = 0; lane < highestPlaces.length; lane++) {
      if (highestPlaces[lane] < sorted[0] || lowestPlaces[lane] > sorted[sorted.length - 1]) continue;
      if (sorted[firstPast(sorted, (place) => place >= lowestPlaces[lane])] <= highestPlaces[lane])
        this.shorten(this.agents[lane], turn);
    }
  }

  /** A trip keeps the step that enters the focus. Drawing that step again would make it rarer than the others. */
  private shorten(agent: Agent, turn: number): void {
    const trip = agent.trip as Trip;
    if (!this.mayTouchFocus(trip)) return;
    if (this.isFocusPlace(placeBefore(trip, turn))) {
      this.end(agent, turn, turn);
      return;
    }
    let count = 0;
    let end: number | undefined;
    eachStep(trip, trip.end, ({ to }, start) => {
      if (end !== undefined) return;
      count++;
      if (start >= turn && this.isFocusPlace(to)) end = start + 1;
    });
    if (end === undefined) return;
    trip.count = count;
    trip.end = end;
    this.waiting.schedule(agent, end);
  }

  private mayTouchFocus({ place, steps: { digest }, first, count }: Trip): boolean {
    if (!digest || this.isFocusPlace(place)) return true;
    for (let at = first; at < first + count; at++) if ((this.endsTrips[digest.places[at]] & FOCUS) !== 0) return true;
    return false;
  }

  private seekEach(seeker: number, formula: LiftedFormula, self: LiftedVariable, turn: number): void {
    let sought = this.sought.get(formula);
    if (sought === undefined) {
      sought = this.analysis.soughtFor(formula, self).flatMap((id) => this.waiting.agentOf[id] ?? []);
      this.sought.set(formula, sought);
    }
    for (const agent of sought) {
      if (agent.id === seeker) continue;
      agent.soughtUntil = Math.max(agent.soughtUntil, turn + SOUGHT_TURNS);
      this.end(agent, turn, turn);
    }
  }

  private mayTravel({ id, roleData, soughtUntil, setOutAt, isInFocus }: Agent, turn: number): boolean {
    if (isInFocus) return false;
    // If an agent could start twice in one turn, two agents who wait on each other could alternate for ever.
    if (soughtUntil > turn || setOutAt === turn || this.analysis.isWatchedAgent[id] === 1) return false;
    for (const { goal } of roleData.activeGoals) if (this.isFickle[goal.index]) return false;
    return true;
  }

  private isCovert({ schema, from, to }: ActionStep): boolean {
    const { isWatchedPlace } = this.analysis;
    return this.isMeans[schema.index] && isWatchedPlace[from] === 0 && isWatchedPlace[to] === 0;
  }

  /**
   * Tells whether a wandering agent stops at a place. If not, it waits on whatever could give it something to do there.
   */
  private isStop(agent: Agent, place: number): boolean {
    if (this.endsTrips[place] !== 0) return true;
    const { reads } = this.machine;
    const start = reads.count;
    const isStop = this.stops[agent.roleData.role.index](agent.id, place);
    if (reads.count > start) this.waiting.waitOnReads(agent, OWN, start);
    return isStop;
  }

  /**
   * Writes the weight of each exit to `exitWeights`, and returns their sum, or 0 if some exit cannot be part of a trip.
   */
  private weighExits(agent: Agent, routes: Routes, place: number): number {
    const { reads } = this.machine;
    const mover = agent.id;
    const exits = routes.exitsOf(place);
    let total = 0;
    for (let at = 0; at < exits.length; at++) {
      const { schema, objects } = exits[at];
      const { index } = schema;
      const isOpen = this.isMeans[index] && routes.canStep[index](mover, objects);
      const start = reads.count;
      const weight = isOpen ? this.rates[index] * this.weights[index](mover, objects) : 0;
      if (reads.count > start) this.waiting.waitOnReads(agent, OWN, start);
      if (weight > 0 && !this.isCovert(exits[at])) return 0;
      this.exitWeights[at] = weight;
      total += weight;
    }
    return total;
  }

  private drawExit(exits: readonly ActionStep[], lot: number): ActionStep {
    let drawn = 0;
    for (let at = 0, left = lot; at < exits.length && left >= 0; left -= this.exitWeights[at++])
      if (this.exitWeights[at] > 0) drawn = at;
    return exits[drawn];
  }

  private setOut(
    agent: Agent,
    place: number,
    start: number,
    steps: MoveRoute,
    first: number,
    count: number,
    turns: number[] | undefined,
    end: number,
  ): void {
    const { tables, crowds } = this.machine;
    const { id } = agent;
    const routes = agent.roleData.routes as Routes;
    const hidden = [routes.position.layout.index, routes.cellOf(id, place)];
    tables[hidden[0]].set(hidden[1], 0);
    for (const [index, column] of this.ownFacts) {
      const table = tables[index];
      if (table.indexes.length === 1) {
        if (table.get(id) === 1) hidden.push(index, id);
      } else for (const item of table.index(column)[id]) hidden.push(index, table.cellOf(column, id, item));
    }
    for (let at = 0; at < hidden.length; at += 2) {
      tables[hidden[at]].set(hidden[at + 1], 0);
      this.waiting.announce(hidden[at], hidden[at + 1], id);
    }
    crowds.outdate();
    const trip = { agent: id, place, start, steps, first, count, turns, end, hidden };
    this.adopt(agent, trip);
    agent.setOutAt = start;
    this.host.setOut(agent, trip);
  }
}
