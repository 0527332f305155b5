import { type Call, type Condition, callText, type TypedName } from '../../../pddl/model';
import { substituteCondition } from '../../../pddl/substitute';
import { conjuncts, freeVariables, literalsOf } from '../../../pddl/walk';
import { meetingsOf } from '../../../project/meetings';
import { moveShapeOf } from '../../../project/movement';
import { ACTOR, type Project, WITNESS } from '../../../project/project';
import { type PlacePredicate, placeAtom, whereaboutsOf } from '../../../project/whereabouts';
import type { SeenState } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';

const PLACE = '?place';
/** A condition is not split into more alternatives than this. */
const MOST_ALTERNATIVES = 16;

const allOf = (...parts: Condition[]): Condition => ({ kind: 'and', parts });

function isAt(predicate: PlacePredicate, agent: string, place: string): Condition {
  return { kind: 'atom', atom: placeAtom(predicate, agent, place) };
}

/** The condition that `?witness` and `?actor` are in one place or area. In a world without places it always holds. */
function samePlace(project: Project): Condition {
  const { places, areas } = whereaboutsOf(project);
  const together = (own: PlacePredicate, other = own): Condition => ({
    kind: 'exists',
    variables: [{ name: PLACE, types: own.placeTypes }],
    condition: allOf(isAt(own, WITNESS, PLACE), isAt(other, ACTOR, PLACE)),
  });
  const parts = [
    ...places.flatMap((own) => places.map((other) => together(own, other))),
    ...areas.map((area) => together(area)),
  ];
  return parts.length > 1 ? { kind: 'or', parts } : (parts[0] ?? allOf());
}

/** The whole condition under which `?witness` sees `?actor`. */
export function sightCondition(project: Project): Condition {
  const { sight, when } = project.life.witnesses;
  const sees = sight?.condition ?? samePlace(project);
  return when ? allOf(...conjuncts(sees), ...conjuncts(when.condition)) : sees;
}

/** Splits a condition at its `or`s. Each part can then be answered by a join, and not by trying every agent. */
function alternativesOf(condition: Condition): Condition[] {
  let found = [condition];
  if (condition.kind === 'or') found = condition.parts.flatMap(alternativesOf);
  if (condition.kind === 'exists')
    found = alternativesOf(condition.condition).map((inner) => ({ ...condition, condition: inner }));
  if (condition.kind === 'and') {
    found = [allOf()];
    for (const part of condition.parts) {
      const split = alternativesOf(part);
      const ways = found.length * split.length > MOST_ALTERNATIVES ? [part] : split;
      found = found.flatMap((before) => ways.map((way) => allOf(...conjuncts(before), way)));
    }
  }
  return found.length > MOST_ALTERNATIVES ? [condition] : found;
}

/** Tells who can see whom in a state. Agents that are absent, or on their way across a map, neither see nor are seen. */
export class Sight {
  /** True if all that a witness's sight asks of others' exact places is whether they are its own. */
  readonly isLocal: boolean;
  private readonly project: Project;
  private readonly agents: ReadonlySet<string>;
  private readonly types: string[];
  /** The ways in which `?witness` can see `?actor`. */
  private readonly ways: Condition[];
  /** What is asked of a witness, whatever there is to see. */
  private readonly isAlert: Condition;
  /** The places first, and then the areas. */
  private readonly predicates: PlacePredicate[];
  /** A state compiles each condition object once, so the same question must always be the same object. */
  private readonly questions = new Map<string, Condition[]>();

  constructor(simulation: SiteSimulation) {
    const { project } = simulation;
    const { number, domain, problem } = project.levels[project.levels.length - 1];
    const { sight, when } = project.life.witnesses;
    const { places, areas } = whereaboutsOf(project);
    this.project = project;
    this.agents = new Set(simulation.agentsAt(number));
    const objects = [...domain.constants, ...problem.objects].filter(({ name }) => this.agents.has(name));
    this.types = [...new Set(objects.flatMap(({ types }) => types))];
    const besides = when ? conjuncts(when.condition) : [];
    this.ways = alternativesOf(allOf(sightCondition(project), this.presence(WITNESS), this.presence(ACTOR)));
    this.isAlert = allOf(...besides.filter((part) => !freeVariables(part).includes(ACTOR)), this.presence(WITNESS));
    this.predicates = [...places, ...areas];
    const read = [...areas, ...besides.flatMap((part) => literalsOf(part)).map(({ atom }) => atom)];
    const mayTellPlaces = new Set([
      ...domain.rules.map(({ name }) => name),
      ...domain.actions.flatMap((each) => moveShapeOf(each)?.predicate ?? []),
    ]);
    this.isLocal = !sight && places.length === 1 && !read.some(({ name }) => mayTellPlaces.has(name));
  }

  /** Lists the other agents that a witness can see. */
  seenBy(state: SeenState, witness: string): Set<string> {
    return this.others(state, WITNESS, witness, ACTOR);
  }

  /** Lists the other agents that can see an actor. */
  seeing(state: SeenState, actor: string): Set<string> {
    return this.others(state, ACTOR, actor, WITNESS);
  }

  /** Lists those who see an action that has no agent: all who are at a place that it names, or all if it names nothing. */
  onlookers(state: SeenState, call: Call): Set<string> {
    const { predicates, isAlert } = this;
    return this.agentsWith(state, WITNESS, callText(call), () =>
      predicates.length === 0 || call.terms.length === 0
        ? [isAlert]
        : predicates.flatMap((each) => call.terms.map((term) => allOf(isAt(each, WITNESS, term), isAlert))),
    );
  }

  /** Returns an agent's area, or else its exact place, if it has one. */
  placeOf(state: SeenState, agent: string): string | undefined {
    const conditions = this.question(`place ${agent}`, () => this.predicates.map((each) => isAt(each, agent, PLACE)));
    const exact = whereaboutsOf(this.project).places.length;
    const found = this.predicates.map(({ placeTypes: types }, at) =>
      state.bindings([{ name: PLACE, types }], conditions[at]).flat(),
    );
    return found.slice(exact).flat().sort().at(0) ?? found.flat().sort().at(0);
  }

  /** Tells whether a call puts the agent in a place. */
  moves({ name, terms }: Call, agent: string): boolean {
    return (
      meetingsOf(this.project)
        .moved.get(name)
        ?.some((at) => terms[at] === agent) ?? false
    );
  }

  private others(state: SeenState, given: string, agent: string, asked: string): Set<string> {
    if (state.isOnTheWay?.(agent)) return new Set();
    const found = this.agentsWith(state, asked, `${given} ${agent}`, () =>
      this.ways.map((way) => substituteCondition(way, new Map([[given, agent]]))),
    );
    found.delete(agent);
    return found;
  }

  private agentsWith(state: SeenState, name: string, key: string, make: () => Condition[]): Set<string> {
    const variables: TypedName[] = [{ name, types: this.types }];
    const found = new Set<string>();
    for (const condition of this.question(key, make))
      for (const [agent] of state.bindings(variables, condition))
        if (this.agents.has(agent) && !state.isOnTheWay?.(agent)) found.add(agent);
    return found;
  }

  private question(key: string, make: () => Condition[]): Condition[] {
    const conditions = this.questions.get(key) ?? make();
    this.questions.set(key, conditions);
    return conditions;
  }

  /** A quantifier skips absent agents, so an agent is present exactly if some object equals it. */
  private presence(agent: string): Condition {
    const variables = [{ name: '?present', types: this.types }];
    return { kind: 'exists', variables, condition: { kind: 'equals', left: '?present', right: agent } };
  }
}
