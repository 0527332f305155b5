/** Grounds a level for one agent while the others are held still, which is small even where the whole level is not. */

import type { Job } from '../../../base/job';
import type { Action, Call, Condition, Domain, Problem, TypedName } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { agentsOf } from '../../../project/agents';
import { tripActionName } from '../../../project/loading/errand-domain';
import type { Level, Project } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { ground } from '../../../task/grounding/ground';
import type { Task } from '../../../task/task';
import { problemFrom } from '../export/pddl-export';

/** These predicates have spaces in their names, so that no domain can declare them. */
const HELD = 'held still';
const DESTINATION = 'worth a trip';

const MOST_CANDIDATES = 6;

export interface AgentLevel {
  level: GroundLevel;
  /** Who acts. */
  agent: string;
}

type World = Pick<Project, 'levels' | 'settings'>;

/**
 * Grounds the actions of one agent, and those of no agent, from `start` or else the initial state. If that state lacks
 * the `wanted` agent, a few are tried, and the one with the most kinds of action acts. At an errand level, trips lead
 * only to the places that one of the agent's other actions needs, or that a fact ties it to, such as its home.
 */
export function groundForAgent(
  project: World,
  { number, wanted, start }: { number: number; wanted: string; start?: Snapshot },
  job: Job,
): AgentLevel {
  const level = startingIn(project.levels[number - 1], start);
  const agents = agentsOf({ ...project, levels: project.levels.with(number - 1, level) });
  const present = [...level.domain.constants, ...level.problem.objects].filter(({ name }) => agents.has(name));
  if (present.length === 0) throw new Error(`Level ${number} has no agents.`);
  const names = present.map(({ name }) => name);
  const stride = Math.ceil(names.length / MOST_CANDIDATES);
  const candidates = names.includes(wanted) ? [wanted] : names.filter((_, index) => index % stride === 0);
  const kindsOf = ({ actions }: Task): number => new Set(actions.map(({ name }) => name)).size;
  const { agent, task } = candidates
    .map((agent) => ({ agent, task: taskOf(agent, present, level, project, job) }))
    .reduce((best, other) => (kindsOf(other.task) > kindsOf(best.task) ? other : best));
  return { level: new GroundLevel(level, task, agents, project.settings.clock), agent };
}

function taskOf(agent: string, present: TypedName[], level: Level, { levels }: World, job: Job): Task {
  const held = present.flatMap(({ name }) => (name === agent ? [] : { name: HELD, terms: [name] }));
  const groundWith = (domain: Domain, marks: Call[]): Task => {
    const hierarchy = new TypeHierarchy(domain);
    const mayBeAgent = (types: string[]): boolean => present.some((each) => hierarchy.fits(each.types, types));
    const hidden = [HELD, DESTINATION].map((name) => ({ name, parameters: [{ name: '?x', types: ['object'] }] }));
    const actions = domain.actions.map((action) => {
      const candidates = action.parameters.flatMap(({ name, types }) => (mayBeAgent(types) ? name : []));
      return needing(action, isDoneBy(agent, action.agents.length > 0 ? action.agents.slice(0, 1) : candidates));
    });
    const problem = { ...level.problem, facts: [...level.problem.facts, ...held, ...marks] };
    return ground({ ...domain, predicates: [...domain.predicates, ...hidden], actions }, problem, { job });
  };

  if (!level.errands) return groundWith(level.domain, []);

  const finest = levels[levels.length - 1].domain;
  const ties = level.problem.facts.flatMap(({ terms }) => (terms.includes(agent) ? terms : []));
  const places = new Set([...objectsNeeded(groundWith(finest, []), level.errands.moves), ...ties]);
  const trip = tripActionName(finest);
  const actions = level.domain.actions.map((action) =>
    action.name === trip ? needing(action, atom(DESTINATION, action.parameters[2].name)) : action,
  );
  const marks = [...places].map((place) => ({ name: DESTINATION, terms: [place] }));
  return groundWith({ ...level.domain, actions }, marks);
}

/** A state brings its own objects, because it may be of another site, or have some that a run created. */
function startingIn(level: Level, start: Snapshot | undefined): Level {
  if (!start) return level;
  const constants = new Set(level.domain.constants.map(({ name }) => name));
  const objects = start.objects.filter(({ name }) => !constants.has(name));
  const names = new Set(objects.map(({ name }) => name));
  const hasOwnObjects = level.problem.objects.every(({ name }) => names.has(name));
  const goal: Problem['goal'] = hasOwnObjects ? level.problem.goal : { kind: 'and', parts: [] };
  return { ...level, problem: { ...problemFrom(level, start), objects, goal } };
}

/** An action belongs to the first of the `candidates` that is bound to an agent, or else to nobody. */
function isDoneBy(agent: string, [first, ...others]: string[]): Condition {
  if (first === undefined) return { kind: 'and', parts: [] };
  const isFree: Condition = { kind: 'not', condition: atom(HELD, first) };
  if (others.length === 0) return isFree;
  const isAgent: Condition = { kind: 'equals', left: first, right: agent };
  return { kind: 'and', parts: [isFree, { kind: 'or', parts: [isAgent, isDoneBy(agent, others)] }] };
}

/** Lists the objects that the actions other than moves name, or that their preconditions do. */
function objectsNeeded({ actions, facts }: Task, moves: readonly string[]): string[] {
  const deeds = actions.filter(({ name }) => !moves.includes(name));
  return deeds.flatMap(({ terms, precondition }) => [
    ...terms,
    ...precondition.positive.flatMap((fact) => facts[fact].terms),
  ]);
}

function needing(action: Action, condition: Condition): Action {
  return { ...action, precondition: { kind: 'and', parts: [condition, action.precondition] } };
}

function atom(name: string, term: string): Condition {
  return { kind: 'atom', atom: { name, terms: [term] } };
}
