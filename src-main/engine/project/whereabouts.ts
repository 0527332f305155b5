/** Infers from a domain's shape which facts say where an agent is. No name is special. */

import { type Action, type Call, isVariable, ROOT_TYPE, type Signature } from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { conjuncts, literalsOf, simpleEffects } from '../pddl/walk';
import { agentsOf } from './agents';
import { moveShapeOf } from './movement';
import { absentAtStart } from './presence';
import type { Level, Project } from './project';

/** A two-place predicate with an agent as one argument and its place as the other. */
export interface PlacePredicate {
  name: string;
  agentArgument: 0 | 1;
  placeTypes: string[];
}

export interface Whereabouts {
  /** The predicates of exact places. Each is about other agents. There is none in a world without places. */
  places: PlacePredicate[];
  /** The predicates of rooms or districts that consist of several such places. */
  areas: PlacePredicate[];
}

export function placeAtom({ name, agentArgument }: PlacePredicate, agent: string, place: string): Call {
  return { name, terms: agentArgument === 0 ? [agent, place] : [place, agent] };
}

const known = new WeakMap<Project, Whereabouts>();

/** Returns how the finest level says where agents are. */
export function whereaboutsOf(project: Project): Whereabouts {
  const found = known.get(project) ?? infer(project);
  known.set(project, found);
  return found;
}

interface Candidate extends PlacePredicate {
  /** The agents that its declaration admits. */
  agents: string[];
  /** The agent of each of its initial facts. */
  placed: string[];
}

function infer(project: Project): Whereabouts {
  const level = project.levels[project.levels.length - 1];
  const { domain } = level;
  const hierarchy = new TypeHierarchy(domain);
  const absent = new Set(absentAtStart(project));
  const candidates = candidatesOf(level, agentsOf(project), hierarchy);
  const single = candidates.filter(({ placed }) => new Set(placed).size === placed.length);
  const placesAll = (each: Candidate): boolean => {
    const have = new Set(each.placed);
    return have.size > 0 && each.agents.every((agent) => have.has(agent) || absent.has(agent));
  };
  const ranked = single
    .map((each) => ({ each, rank: rankOf(each, domain.actions, placesAll(each)) }))
    .sort((first, second) => second.rank - first.rank);

  const places: Candidate[] = [];
  const covered = new Set<string>();
  const sharesPlaces = (each: Candidate): boolean =>
    places.some(({ placeTypes }) => hierarchy.overlap(placeTypes, each.placeTypes));
  for (const { each, rank } of ranked) {
    // Agents that never move, such as stallholders, may be placed by a predicate of their own.
    const isPlace = places.length === 0 ? rank > 0 : sharesPlaces(each) || movesOf(each, domain.actions).length > 0;
    if (!isPlace || each.agents.some((agent) => covered.has(agent))) continue;
    places.push(each);
    for (const agent of each.agents) covered.add(agent);
  }

  const isDerivedArea = (each: Candidate): boolean =>
    !sharesPlaces(each) &&
    domain.actions.some((action) => joinsTwo(each, action)) &&
    domain.rules.some(
      ({ name, body }) =>
        name === each.name && literalsOf(body).some(({ atom }) => places.some((place) => place.name === atom.name)),
    );
  const areas = candidates.filter(
    (each) =>
      !places.some(({ name }) => name === each.name) &&
      (places.some((place) => followsMoves(each, place, domain.actions)) || isDerivedArea(each)),
  );
  const plain = ({ name, agentArgument, placeTypes }: Candidate): PlacePredicate => ({
    name,
    agentArgument,
    placeTypes,
  });
  return { places: places.map(plain), areas: areas.map(plain) };
}

/** Lists the two-place predicates that relate an agent to something else. Without types, the initial facts tell. */
function candidatesOf({ domain, problem }: Level, agents: ReadonlySet<string>, hierarchy: TypeHierarchy): Candidate[] {
  const objects = [...domain.constants, ...problem.objects];
  const actors = objects.filter(({ name }) => agents.has(name));
  const thingTypes = new Set<string>();
  for (const { name, types } of objects) if (!agents.has(name)) for (const type of types) thingTypes.add(type);
  const readAs = ({ name, parameters }: Signature, agentArgument: 0 | 1): Candidate[] => {
    const [agentTypes, placeTypes] = [agentArgument, 1 - agentArgument].map((at) => parameters[at].types);
    const fitting = hierarchy.namesOfType(actors, agentTypes);
    const facts = fitting.length > 0 ? problem.facts.filter((fact) => fact.name === name) : [];
    const placed = facts.map(({ terms }) => terms[agentArgument]);
    const admitted = agentTypes.includes(ROOT_TYPE) ? [...new Set(placed)].filter((each) => agents.has(each)) : fitting;
    const hasPlaces = placeTypes.includes(ROOT_TYPE)
      ? facts.some(({ terms }) => !agents.has(terms[1 - agentArgument]))
      : hierarchy.fits([...thingTypes], placeTypes);
    return admitted.length > 0 && hasPlaces ? [{ name, agentArgument, placeTypes, agents: admitted, placed }] : [];
  };
  return domain.predicates
    .filter(({ parameters }) => parameters.length === 2)
    .flatMap((predicate) => [...readAs(predicate, 0), ...readAs(predicate, 1)]);
}

/**
 * Scores the signs that a predicate is a place, the surest first: a move along a map changes it, an action needs two
 * agents to share it, any move changes it, and everybody has one that an action compares with a thing's. The share of
 * the actions that read it breaks ties. The result is 0 without any sign.
 */
function rankOf(predicate: PlacePredicate, actions: readonly Action[], placesAll: boolean): number {
  const moves = movesOf(predicate, actions);
  const signs = [
    moves.some(({ action, from, to }) =>
      needsOf(action).some(({ terms }) => terms.includes(from) && terms.includes(to)),
    ),
    actions.some((action) => joinsTwo(predicate, action)),
    moves.length > 0,
    placesAll && actions.some((action) => joinsAThing(predicate, action)),
  ];
  const score = signs.reduce((sum, sign) => 2 * sum + Number(sign), 0);
  const readers = actions.filter((action) => placesNeeded(predicate, action).length > 0);
  return score && score + readers.length / (actions.length + 1);
}

function needsOf({ precondition }: Action): Call[] {
  return conjuncts(precondition).flatMap((part) => (part.kind === 'atom' ? part.atom : []));
}

function placesNeeded({ name, agentArgument }: PlacePredicate, action: Action): { agent: string; place: string }[] {
  return needsOf(action)
    .filter((atom) => atom.name === name)
    .map(({ terms }) => ({ agent: terms[agentArgument], place: terms[1 - agentArgument] }));
}

function joinsTwo(predicate: PlacePredicate, action: Action): boolean {
  const needed = placesNeeded(predicate, action);
  return needed.some((one) => needed.some((other) => one.place === other.place && one.agent !== other.agent));
}

function joinsAThing(predicate: PlacePredicate, action: Action): boolean {
  return placesNeeded(predicate, action).some(({ agent, place }) =>
    needsOf(action).some(({ terms }) => terms.length === 2 && terms.includes(place) && !terms.includes(agent)),
  );
}

/** Lists the moves that change a predicate, each with the names of its parameters. */
function movesOf(
  { name, agentArgument }: PlacePredicate,
  actions: readonly Action[],
): { action: Action; mover: string; from: string; to: string }[] {
  return actions.flatMap((action) => {
    const shape = moveShapeOf(action);
    if (shape?.predicate !== name || shape.moverArgument !== agentArgument) return [];
    const [mover, from, to] = [shape.mover, shape.from, shape.to].map((at) => action.parameters[at].name);
    return [{ action, mover, from, to }];
  });
}

/** Tells whether some move takes its agent out of one area, and into the one that its destination belongs to. */
function followsMoves(area: PlacePredicate, place: PlacePredicate, actions: readonly Action[]): boolean {
  return movesOf(place, actions).some(({ action, mover, from, to }) => {
    const writes = simpleEffects(action.effect).flatMap(({ effect, conditions }) =>
      effect.kind !== 'numeric' && effect.atom.name === area.name && effect.atom.terms[area.agentArgument] === mover
        ? [{ kind: effect.kind, value: effect.atom.terms[1 - area.agentArgument], conditions }]
        : [],
    );
    const belongs = ({ value, conditions }: (typeof writes)[number]): boolean =>
      isVariable(value) &&
      ![from, to].includes(value) &&
      [action.precondition, ...conditions]
        .flatMap(conjuncts)
        .some(
          (part) =>
            part.kind === 'atom' &&
            part.atom.terms.length === 2 &&
            part.atom.terms.includes(to) &&
            part.atom.terms.includes(value),
        );
    return (
      writes.some(({ kind }) => kind === 'delete') && writes.some((write) => write.kind === 'add' && belongs(write))
    );
  });
}
