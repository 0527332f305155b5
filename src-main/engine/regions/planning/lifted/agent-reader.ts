import { type Call, callText } from '../../../pddl/model';
import { whereaboutsOf } from '../../../project/whereabouts';
import { placeByFacts } from '../places/place-facts';
import {
  ABSENT,
  type AgentReader,
  type AgentReport,
  goesToGame,
  IDLE,
  type Motion,
  NO_PLACE,
  pendingAction,
  pursuedGoal,
} from '../site/agent-reader';
import type { Idleness, PursuedGoal } from '../site/agent-views';
import type { TurnEdit } from '../site/site-simulation';
import { type Agent, OWN } from './agents/agent';
import { eachStep, placeBefore, type Trip } from './agents/trip';
import type { LoggedAct } from './history/log';
import type { LiftedSimulation } from './lifted-simulation';
import { namedAct, numberedCall } from './machine/naming';
import { conjunctsOf, isVariable, type LiftedTerm } from './model/formula';
import type { ActionStep, LiftedSchema, MoveAction, PositionTable } from './model/schema';
import type { GoalTask } from './planning/task';
import type { SimulatorParts } from './saving/parts';
import type { Simulator } from './simulator';
import { partnerOf } from './state/partners';

/** An action that an agent began in a turn. */
type BegunAct = Pick<LoggedAct, 'turn' | 'schema' | 'objects'>;

const NOBODY: ReadonlySet<Agent> = new Set();
const knownMembers = new WeakMap<Simulator, { agents: readonly string[]; members: Agent[] }>();

/** The agent that each of a simulator's names stands for. */
function membersOf(simulator: Simulator): Agent[] {
  const { agents, parts } = simulator;
  const known = knownMembers.get(simulator);
  if (known?.agents === agents) return known.members;
  const members = agents.flatMap((name) => parts.run.waiting.agentOf[parts.model.universe.numberOf(name)] ?? []);
  knownMembers.set(simulator, { agents, members });
  return members;
}

/** Reads the agents of a lifted site straight from the simulator, in finest turns. It ends no trip and copies no state. */
export class LiftedAgentReader implements AgentReader {
  readonly agents: readonly string[];
  readonly objects: readonly string[];
  readonly time: number;
  readonly turnSeconds: number;
  readonly level: number;
  private readonly parts: SimulatorParts;
  private readonly members: readonly Agent[];
  private readonly turn: number;
  private readonly placeTables: PositionTable[];
  /** By the number of an agent, the action that it begins in the turn under way, unless that is a step of a trip. */
  private readonly begun = new Map<number, BegunAct>();
  /** By the number of an object, the place at which the actions of the turn under way put it. */
  private readonly arrivals = new Map<number, number>();
  private longSteps: Map<number, BegunAct> | undefined;

  /** `edit` is what a game has decided about the turn under way. */
  constructor(
    private readonly simulation: LiftedSimulation,
    private readonly edit: TurnEdit | undefined,
  ) {
    const {
      simulator,
      drift: { denials },
    } = simulation;
    const { parts, agents } = simulator;
    const { run, model } = parts;
    this.parts = parts;
    this.agents = agents;
    this.members = membersOf(simulator);
    this.time = simulator.time;
    this.level = model.level.number;
    this.objects = model.universe.names;
    this.turnSeconds = model.level.turnSeconds;
    this.turn = run.turn;
    this.placeTables = whereaboutsOf(model.project).places.flatMap(({ name, agentArgument }) => {
      const layout = model.vocabulary.find(name, false);
      return layout ? [{ layout, moverColumn: agentArgument }] : [];
    });
    if (!edit && run.decisions.waitingCount > 0) {
      this.guessSteps();
      return;
    }
    simulation.decideFirst();
    if (!edit) {
      for (const { agent, schema, objects } of run.propose([], NOBODY, denials)) this.begin(agent.id, schema, objects);
      return;
    }
    const calls =
      edit.actions ?? simulator.propose({ forced: edit.told, resting: edit.resting, denials }).map(({ call }) => call);
    for (const act of calls.flatMap((call) => numberedCall(model, call) ?? []))
      this.begin(act.self, act.schema, act.objects);
  }

  levelOf(lane: number, place: number): number {
    const { focus, isOnErrands } = this.parts.run;
    if (!isOnErrands) return this.level;
    return focus?.wish && focus.includes(this.members[lane], () => place) ? this.level : 1;
  }

  readMotion(lane: number, into: Motion): void {
    const { run } = this.parts;
    const { turn, turnSeconds } = this;
    const agent = this.members[lane];
    const { id, trip } = agent;
    if (trip !== undefined && this.isPlaceTable(trip.hidden[0])) {
      this.readTrip(trip, into);
      return;
    }
    const place = run.machine.absent[id] === 1 ? ABSENT : this.placeOf(agent);
    into.stand(place);
    if (place < 0) return;
    const to = this.arrivals.get(id);
    if (to !== undefined) {
      const schema = this.begun.get(id)?.schema;
      into.step(
        place,
        place,
        to,
        turn * turnSeconds,
        (turn + (schema && this.walkOf(schema) ? schema.turns : 1)) * turnSeconds,
      );
    } else if (agent.freeAt > turn) {
      const step = this.longStepOf(id);
      const move = step && this.walkOf(step.schema);
      if (step && move && step.objects[move.to] === place && step.turn + step.schema.turns > turn)
        into.step(
          place,
          step.objects[move.from],
          place,
          step.turn * turnSeconds,
          (step.turn + step.schema.turns) * turnSeconds,
        );
    }
  }

  hasActedSince(lane: number, time: number): boolean {
    const { log, model } = this.parts;
    return log.acts(model.turnAt(time), this.turn, this.members[lane].id).length > 0;
  }

  report(lane: number): AgentReport {
    const { run, model } = this.parts;
    const agent = this.members[lane];
    if (run.machine.absent[agent.id] === 1) return { route: [], plan: [], idle: IDLE.away() };
    const pending = pendingAction(this.simulation, this.agents[lane]);
    const awaited = pending && numberedCall(model, pending.call);
    const act = awaited ? { ...awaited, turn: this.turn } : this.actOf(agent);
    const ahead = this.stepsAhead(agent, act);
    const callOf = ({ schema, objects }: Omit<BegunAct, 'turn'>): Call =>
      namedAct(model, schema, agent.id, objects).call;
    const stops = [...(act ? [act] : []), ...ahead].flatMap(({ schema, objects }) => {
      const move = this.walkOf(schema);
      return move ? [this.objects[objects[move.to]]] : [];
    });
    const goal = agent.plan?.aim.last;
    const plan = agent.plan ? ahead.map(callOf) : [];
    return {
      action:
        pending ??
        (act && {
          call: callOf(act),
          level: model.level.number,
          start: model.timeAt(act.turn),
          end: this.isHandedOver(agent.id, act) ? undefined : model.timeAt(act.turn + act.schema.turns),
        }),
      route: stops,
      goal: goal && this.goalOf(agent, goal),
      plan,
      idle: act ? undefined : this.idlenessOf(agent, plan.at(0)),
    };
  }

  /** While the agents are still deciding, those who are walking by a plan are taken to walk on, and the others to stay. */
  private guessSteps(): void {
    for (const { id, plan, trip, freeAt } of this.members)
      if (plan && !trip && freeAt <= this.turn && this.walkOf(plan.next.schema))
        this.begin(id, plan.next.schema, plan.next.objects);
  }

  /** Notes an act of the turn under way, with whom it puts at another place whatever the state is. */
  private begin(self: number, schema: LiftedSchema, objects: readonly number[]): void {
    const act = { turn: this.turn, schema, objects };
    this.begun.set(self, act);
    if (this.isHandedOver(self, act)) return;
    const objectOf = (term: LiftedTerm): number =>
      term === schema.actor ? self : isVariable(term) ? objects[schema.parameters.indexOf(term)] : term;
    for (const { layout, moverColumn } of this.placeTables)
      for (const part of schema.effects) {
        if (part.layout !== layout || part.operation !== 'add') continue;
        if (part.variables.length + conjunctsOf(part.condition).length === 0)
          this.arrivals.set(objectOf(part.terms[moverColumn]), objectOf(part.terms[1 - moverColumn]));
      }
  }

  private isHandedOver(self: number, { turn, schema, objects }: BegunAct): boolean {
    const { simulation, parts } = this;
    if (!simulation.control.handsOver || turn < this.turn || parts.run.waiting.agentOf[self]?.trip) return false;
    const { agent, call } = namedAct(parts.model, schema, self, objects);
    return goesToGame(simulation, agent, call);
  }

  /** An action may have the shape of a move and yet change something else than a place, such as the tool in a hand. */
  private walkOf({ move }: LiftedSchema): MoveAction | undefined {
    return this.isPlaceTable(move?.layout.index) ? move : undefined;
  }

  private isPlaceTable(index: number | undefined): boolean {
    for (const { layout } of this.placeTables) if (layout.index === index) return true;
    return false;
  }

  private readTrip({ steps, first, count, turns, start, place: origin }: Trip, into: Motion): void {
    const { turn, turnSeconds } = this;
    let place = origin;
    let begins = start;
    for (let taken = 0; taken < count; taken++) {
      const { schema, from, to } = steps[first + taken];
      if (turns !== undefined) begins = turns[taken];
      if (begins > turn) break;
      if (begins < turn) place = to;
      if (begins + schema.turns > turn) {
        into.step(place, from, to, begins * turnSeconds, (begins + schema.turns) * turnSeconds);
        return;
      }
      begins += schema.turns;
    }
    into.stand(place);
  }

  /** One who has no place of its own, such as a passenger, is where the scene's predicates put it or what carries it. */
  private placeOf(agent: Agent): number {
    const own = this.placeOnMap(agent);
    if (own >= 0) return own;
    const { run, model } = this.parts;
    const found = placeByFacts(model.project, agent.id, ({ name, subject, isAtPlace }, object) => {
      const carrier = run.waiting.agentOf[object];
      if (isAtPlace && carrier && this.placeOnMap(carrier) >= 0) return this.placeOnMap(carrier);
      const layout = model.vocabulary.find(name, false);
      return layout?.columns.length === 2 ? partnerOf(run.machine.tables[layout.index], subject, object) : undefined;
    });
    return found ?? NO_PLACE;
  }

  private placeOnMap({ id, trip }: Agent): number {
    if (trip !== undefined && this.isPlaceTable(trip.hidden[0])) return placeBefore(trip, this.turn);
    for (const { layout, moverColumn } of this.placeTables) {
      const place = partnerOf(this.parts.run.machine.tables[layout.index], moverColumn, id);
      if (place !== undefined) return place;
    }
    return NO_PLACE;
  }

  /** The latest step of an agent that began in an earlier turn, where steps can take several. */
  private longStepOf(id: number): BegunAct | undefined {
    if (!this.longSteps) {
      const { log, model } = this.parts;
      const longest = model.schemas.reduce((most, { move, turns }) => (move ? Math.max(most, turns) : most), 1);
      const acts = longest > 1 ? log.acts(this.turn - longest + 1, this.turn) : [];
      this.longSteps = new Map(acts.map((act) => [act.self, act]));
    }
    return this.longSteps.get(id);
  }

  /** The action that an agent begins in the turn under way, or that still keeps it busy. */
  private actOf({ id, trip, freeAt, roleData }: Agent): BegunAct | undefined {
    const { turn } = this;
    const isUnderWay = (act: BegunAct | undefined): act is BegunAct =>
      act !== undefined && act.turn + act.schema.turns > turn;
    if (trip) {
      let latest: BegunAct | undefined;
      eachStep(trip, turn + 1, ({ schema, objects }, begins) => {
        latest = { turn: begins, schema, objects };
      });
      return isUnderWay(latest) ? latest : undefined;
    }
    if (freeAt <= turn) return this.begun.get(id);
    // Only the turns in which an action that ends then can have begun are searched.
    for (const turns of new Set(roleData.role.schemas.map((schema) => schema.turns))) {
      const acts = freeAt - turns < turn ? this.parts.log.openActs(freeAt - turns, freeAt - turns + 1, id) : [];
      const own = acts.find(({ self, schema }) => self === id && schema.turns === turns);
      if (own) return own;
    }
    const step = this.longStepOf(id);
    return isUnderWay(step) ? step : undefined;
  }

  /** The steps of its plan, or else of its trip, that come after its present action. */
  private stepsAhead({ plan, trip }: Agent, act: BegunAct | undefined): ActionStep[] {
    const planned = plan?.legs.slice(plan.leg).flat().slice(plan.step);
    if (trip) {
      const steps = planned ?? trip.steps.slice(trip.first, trip.first + trip.count);
      return steps.slice(eachStep(trip, this.turn + 1, () => {}));
    }
    const next = planned?.at(0);
    const isNext =
      act?.turn === this.turn &&
      next?.schema === act.schema &&
      next.objects.every((object, at) => at === act.schema.actorAt || object === act.objects[at]);
    return planned?.slice(isNext ? 1 : 0) ?? [];
  }

  private goalOf({ id }: Agent, { goal: { text, index } }: GoalTask): PursuedGoal {
    const isWritten = index < this.parts.model.project.life.goals.length;
    return pursuedGoal(text, isWritten ? index : undefined, this.objects[id]);
  }

  private idlenessOf(agent: Agent, next: Call | undefined): Idleness {
    if (this.edit?.resting.includes(this.objects[agent.id])) return IDLE.denied();
    if (agent.freeAt > this.turn) return IDLE.busy();
    if (agent.isControlled) return IDLE.controlled();
    if (next) return IDLE.blocked(callText(next));
    if (agent.trip === undefined && (agent.news & (1 << OWN)) !== 0) return IDLE.planning();
    const met = agent.kept.goals.map((task) => this.goalOf(agent, task));
    return this.setbackOf(agent) ?? IDLE.content(met, agent.trip !== undefined || agent.chance > 0);
  }

  /** The first goal that applies to an agent without a plan, and that it has failed to reach. */
  private setbackOf(agent: Agent): Idleness | undefined {
    const { intent, machine } = this.parts.run;
    const { id, setbacks, kept, firstGoal, givenGoals, roleData } = agent;
    const noted = machine.reads.open();
    const failed = [...(firstGoal ? [firstGoal] : []), ...givenGoals, ...roleData.activeGoals].find(
      (task) => setbacks.some(({ aim }) => aim.last === task) && !kept.goals.includes(task) && task.applies(id),
    );
    machine.reads.close(noted);
    const failure = failed && intent.failureOf(agent, failed);
    return failed && failure && IDLE.unreachable(this.goalOf(agent, failed), failure.reason);
  }
}
