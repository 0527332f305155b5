import { type Call, callFromText, callText } from '../../../pddl/model';
import { isWithinHours, timeOfDay } from '../../../project/clock';
import { moveShapeOf } from '../../../project/movement';
import { type LevelCondition, type Project, SELF } from '../../../project/project';
import { type PlacingPredicate, placeByFacts, placingPredicatesOf } from '../places/place-facts';
import { agentOfCall, declarationOf } from '../site/action-views';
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
import type { SiteTurn } from '../site/site-turn';
import type { GroundedSimulation } from './grounded-simulation';
import { formulaHolds } from './level/formula';

/** The agents and the objects of all levels of a project. */
interface Names {
  agents: string[];
  objects: string[];
  numbers: Map<string, number>;
}

type PlaceFinder = (agent: string) => string | undefined;

const namesByProject = new WeakMap<Project, Names>();

function namesOf(simulation: GroundedSimulation): Names {
  const { project } = simulation;
  let names = namesByProject.get(project);
  if (!names) {
    const levels = project.levels.toReversed();
    const declared = levels.flatMap(({ domain, problem }) => [...domain.constants, ...problem.objects]);
    const objects = [...new Set(declared.map(({ name }) => name))];
    const agents = [...new Set(levels.flatMap(({ number }) => simulation.agentsAt(number)))];
    names = { agents, objects, numbers: new Map(objects.map((name, number) => [name, number])) };
    namesByProject.set(project, names);
  }
  return names;
}

function placesIn(project: Project, facts: readonly Call[]): PlaceFinder {
  const predicates = new Map(placingPredicatesOf(project).map((predicate) => [predicate.name, predicate]));
  const holders = new Map<string, string>();
  for (const { name, terms } of facts) {
    const predicate = predicates.get(name);
    if (predicate) holders.set(`${name} ${terms[predicate.subject]}`, terms[predicate.holder]);
  }
  const holderOf = ({ name }: PlacingPredicate, subject: string): string | undefined =>
    holders.get(`${name} ${subject}`);
  return (agent) => placeByFacts(project, agent, holderOf);
}

/** Reads the agents of a grounded site, as far as its running level knows them. It searches for no alibi. */
export class GroundedAgentReader implements AgentReader {
  readonly agents: readonly string[];
  readonly objects: readonly string[];
  readonly time: number;
  readonly turnSeconds: number;
  readonly level: number;
  private readonly numbers: ReadonlyMap<string, number>;
  private readonly before: PlaceFinder;
  private readonly after: PlaceFinder;

  /** `turn` is the turn under way, which must stay proposed. */
  constructor(
    private readonly simulation: GroundedSimulation,
    private readonly turn: SiteTurn,
  ) {
    const { project, proposal, running } = simulation;
    ({ agents: this.agents, objects: this.objects, numbers: this.numbers } = namesOf(simulation));
    this.time = turn.start;
    this.level = simulation.level;
    this.turnSeconds = simulation.turnSeconds;
    this.before = placesIn(project, running.snapshot(simulation.state).facts);
    this.after = proposal ? placesIn(project, running.snapshot(proposal.after).facts) : this.before;
  }

  levelOf(): number {
    return this.level;
  }

  readMotion(lane: number, into: Motion): void {
    const { simulation, turn } = this;
    const agent = this.agents[lane];
    const numberOf = (name: string | undefined): number => this.numbers.get(name ?? '') ?? NO_PLACE;
    const place = simulation.absent.has(agent) ? ABSENT : numberOf(this.before(agent));
    into.stand(place);
    if (place < 0) return;
    const action = this.actionOf(agent);
    if (action && action.end === undefined) return;
    const step = action && this.stepOf(agent, action.call);
    const to = numberOf(this.after(agent));
    if (action?.end !== undefined && step && numberOf(step.to) === to)
      into.step(place, numberOf(step.from), to, action.start, action.end);
    else if (to >= 0) into.step(place, place, to, turn.start, turn.end);
  }

  hasActedSince(lane: number, time: number): boolean {
    return time < this.time && this.simulation.actionsWith(this.agents[lane], time, this.time).length > 0;
  }

  report(lane: number): AgentReport {
    const { simulation, turn } = this;
    const agent = this.agents[lane];
    if (simulation.absent.has(agent)) return { route: [], plan: [], idle: IDLE.away() };
    const action = this.actionOf(agent);
    const planned = simulation.intent.planOf(agent).map(callFromText);
    const isBegun = action && planned.length > 0 && callText(planned[0]) === callText(action.call);
    const plan = planned.slice(isBegun ? 1 : 0);
    const goals = this.goalsOf(agent);
    const next = action?.start === turn.start ? this.after(agent) : undefined;
    const reached = (action && this.stepOf(agent, action.call)?.to) ?? (next === this.before(agent) ? undefined : next);
    return {
      action,
      route: [reached, ...plan.map((call) => this.stepOf(agent, call)?.to)].filter((place) => place !== undefined),
      goal: planned.length > 0 ? goals.find(({ isMet, failure }) => !isMet && failure === undefined)?.goal : undefined,
      plan,
      idle: action ? undefined : this.idlenessOf(agent, plan.at(0), goals),
    };
  }

  /** The action that an agent begins in the turn under way, or that still keeps it busy. */
  private actionOf(agent: string): AgentReport['action'] {
    const { simulation, turn } = this;
    const { project, level, life } = simulation;
    const { durations } = life.habits;
    const pending = pendingAction(simulation, agent);
    if (pending) return pending;
    if (!simulation.isBusy(agent)) {
      const call = turn.actions.find((each) => agentOfCall(project, level, each) === agent);
      if (!call) return undefined;
      const end = goesToGame(simulation, agent, call)
        ? undefined
        : Math.max(turn.end, turn.start + (durations.get(call.name) ?? 0));
      return { call: { name: call.name, terms: call.terms }, level, start: turn.start, end };
    }
    const end = simulation.busyUntil(agent);
    const longest = Math.max(...project.life.habits.flatMap((habits) => [...habits.durations.values()]));
    const last = simulation
      .actionsWith(agent, Math.max(0, end - longest - project.levels[0].turnSeconds), turn.start)
      .findLast((each) => agentOfCall(project, each.level, each.call) === agent);
    return last && { call: { name: last.call.name, terms: last.call.terms }, level: last.level, start: last.time, end };
  }

  /** The two places of a call by which an agent moves itself. */
  private stepOf(agent: string, call: Call): { from: string; to: string } | undefined {
    const { project, level } = this.simulation;
    const action = declarationOf(project, level, call);
    const shape = action && moveShapeOf(action);
    const isOfPlaces = placingPredicatesOf(project).some(
      ({ name, isAtPlace }) => isAtPlace && name === shape?.predicate,
    );
    if (!shape || !isOfPlaces || call.terms[shape.mover] !== agent) return undefined;
    return { from: call.terms[shape.from], to: call.terms[shape.to] };
  }

  /** The goals that apply to an agent now, the most urgent first, each with why it is out of reach if it is. */
  private goalsOf(agent: string): { goal: PursuedGoal; isMet: boolean; failure?: string }[] {
    const { project, life, state, intent, level } = this.simulation;
    const { start } = this.turn;
    const self = new Map([[SELF, agent]]);
    const holds = (condition: LevelCondition): boolean =>
      formulaHolds(life.level, state, life.formula(condition, self));
    const hour = timeOfDay(start, project.settings.clock);
    const given = [intent.firstGoals.get(agent) ?? [], intent.givenGoals.get(agent) ?? []].flat();
    const written = project.life.goals.flatMap(({ agents, hours, when, goal }, index) =>
      agents.includes(agent) && (!hours || isWithinHours(hours, hour)) && (!when || holds(when)) ? { goal, index } : [],
    );
    return [...given.map((goal) => ({ goal, index: undefined })), ...written]
      .filter(({ goal }) => life.canState(goal))
      .map(({ goal, index }) => ({
        goal: pursuedGoal(goal.text, index, agent),
        isMet: holds(goal),
        failure: intent.standingFailure(agent, level, index ?? goal.text, start),
      }));
  }

  private idlenessOf(agent: string, next: Call | undefined, goals: ReturnType<typeof this.goalsOf>): Idleness {
    const { simulation } = this;
    if (simulation.isBusy(agent)) return IDLE.busy();
    if (simulation.project.settings.controlled.includes(agent)) return IDLE.controlled();
    if (next) return IDLE.blocked(callText(next));
    const open = goals.find(({ isMet }) => !isMet);
    if (open) return open.failure === undefined ? IDLE.planning() : IDLE.unreachable(open.goal, open.failure);
    const mayAct = simulation.present().applicable({ agent, limit: 1 }).total > 0;
    return IDLE.content(
      goals.map(({ goal }) => goal),
      mayAct,
    );
  }
}
