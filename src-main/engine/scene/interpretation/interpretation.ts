import { type Call, isVariable, TOTAL_COST } from '../../pddl/model';
import { declaredMapOf } from '../../project/declared-map';
import { cacheKeyOf } from '../../project/late-objects';
import type { Project } from '../../project/project';
import { type Meaning, moverName } from '../../project/settings/scene-schema';
import type { SceneObject } from '../scene';
import { type Clues, meaningOf, type PredicateMeaning } from './meanings';
import { findMoves, findPlaces, subjectsOf, valuesOf } from './places';
import { findShifts } from './shifts';
import { byFoldedName, isFixed, kindOf, objectsOfSorts, type ProjectSurvey, shareIn, surveyProject } from './survey';

type Role = SceneObject['role'];

/** What the PDDL means to a viewer. It is inferred from what actions do, never from names. */
export interface Interpretation {
  survey: ProjectSurvey;
  /** The meaning of each predicate, in the order of declaration. A predicate that is not drawn has none. */
  senses: Map<string, PredicateMeaning>;
  /** For each function that is drawn as a gauge, the value at which it is full, if that is known. */
  meters: Map<string, number | undefined>;
  /** The role of each object, and of each mover that has no name. */
  roles: Map<string, Role>;
  /** The places that each region stands for. */
  parts: Map<string, string[]>;
}

/** With more places than this that no path reaches, they are the walls of a grid and not drawn. */
const MOST_STRAY_PLACES = 8;

const known = new WeakMap<object, Interpretation>();

/** It is worked out once for each project, so it must not be changed. */
export function interpret(project: Project): Interpretation {
  const interpretation = known.get(cacheKeyOf(project)) ?? infer(project);
  known.set(cacheKeyOf(project), interpretation);
  return interpretation;
}

function infer(project: Project): Interpretation {
  const survey = surveyProject(project);
  const { scene } = project.settings;
  const told = byFoldedName(scene.predicates);
  const shifts = findShifts(survey);
  const toldPlaces = scene.places && objectsOfSorts(survey, scene.places);
  const moves = toldPlaces
    ? shifts.filter((shift) => shareIn(valuesOf(shift), toldPlaces) > 0.5)
    : findMoves(survey, shifts, told);
  const places = toldPlaces ?? withDeclaredPlaces(project, survey, findPlaces(survey, moves, told));
  const clues: Clues = { survey, shifts, moves, places };

  const senses = new Map<string, PredicateMeaning>();
  for (const relation of survey.relations.values()) {
    const sense = meaningOf(relation, clues, told.get(relation.name));
    if (sense) senses.set(relation.name, sense);
  }
  const meters = findMeters(survey, told);
  const parts = findParts(project, clues, senses);
  const stated = byFoldedName(scene.positions);
  return { survey, senses, meters, parts, roles: castRoles(clues, senses, meters, parts, stated) };
}

/**
 * Adds the places that only their type shows to be such: all of them while nobody moves yet, and later those that have a
 * position but no path.
 */
function withDeclaredPlaces(project: Project, survey: ProjectSurvey, found: Set<string>): Set<string> {
  const declared = declaredMapOf(project);
  const position = declared && survey.relations.get(declared.position);
  if (!declared || !position) return found;
  const typed = objectsOfSorts(survey, declared.placeTypes);
  if (found.size === 0) return position.rows.length === 0 || isFixed(position) ? typed : found;
  const stated = byFoldedName(project.settings.scene.positions);
  return shareIn(found, typed) > 0.5 ? new Set([...found, ...[...typed].filter((name) => stated.has(name))]) : found;
}

/** The facts of the start, at all levels, of the predicates that are drawn as one of `kinds`. */
export function startingFacts(
  { survey, senses }: Pick<Interpretation, 'survey' | 'senses'>,
  kinds: readonly PredicateMeaning['kind'][],
): Call[] {
  const lists = [...senses].map(
    ([name, { kind }]) => (kinds.includes(kind) && survey.relations.get(name)?.facts) || [],
  );
  return ([] as Call[]).concat(...lists);
}

function findMeters(survey: ProjectSurvey, told: Map<string, Meaning>): Map<string, number | undefined> {
  const meters = new Map<string, number | undefined>();
  const writes = survey.actions.flatMap((action) => action.numbers);
  for (const { name, parameters } of survey.functions.values()) {
    const own = writes.filter(({ fluent }) => fluent.name === name);
    const isShown = told.has(name) ? told.get(name) === 'gauge' : own.length > 0 && name !== TOTAL_COST;
    if (parameters.length !== 1 || !isShown) continue;
    // A number is full at the most that it starts with or is ever set to.
    const sources = [
      name,
      ...own.flatMap(({ assigned }) => (assigned?.kind === 'fluent' ? [assigned.fluent.name] : [])),
    ];
    const full = [
      ...survey.values.filter(({ fluent }) => sources.includes(fluent.name)).map(({ value }) => value),
      ...own.flatMap(({ assigned }) => (assigned?.kind === 'number' ? [assigned.value] : [])),
    ].reduce((most, value) => Math.max(most, value), 0);
    meters.set(name, full > 0 ? full : undefined);
  }
  return meters;
}

function findParts(
  project: Project,
  { survey, places }: Clues,
  senses: Map<string, PredicateMeaning>,
): Map<string, string[]> {
  const parts = new Map<string, string[]>();
  const add = (region: string, part: string): void => {
    if (!parts.has(region)) parts.set(region, []);
    parts.get(region)?.push(part);
  };
  for (const { name, terms } of startingFacts({ survey, senses }, ['part'])) {
    const sense = senses.get(name);
    if (sense?.kind === 'part') add(terms[sense.holder], terms[sense.subject]);
  }
  for (const { projection } of project.levels.toReversed()) {
    const own = new Set(projection?.objects.map(({ name }) => name));
    for (const { terms } of projection?.facts ?? []) {
      const [region, ...others] = terms.filter((term) => own.has(term));
      if (region === undefined || others.length > 0) continue;
      for (const term of terms) if (!own.has(term) && (places.has(term) || parts.has(term))) add(region, term);
    }
  }
  return parts;
}

function castRoles(
  clues: Clues,
  senses: Map<string, PredicateMeaning>,
  meters: Map<string, unknown>,
  parts: Map<string, string[]>,
  stated: Map<string, unknown>,
): Map<string, Role> {
  const { survey, places } = clues;
  const actors = survey.agents.size > 0 ? survey.agents : selfMovers(clues);
  const shownKinds = kindsWithBodies(survey, senses, meters);
  const strays = strayPlaces(clues, senses);
  const roles = new Map<string, Role>();
  for (const object of survey.sorts.keys()) {
    if (parts.has(object)) roles.set(object, 'region');
    else if (places.has(object)) roles.set(object, strays.has(object) && !stated.has(object) ? 'value' : 'place');
    else if (actors.has(object)) roles.set(object, 'agent');
    else roles.set(object, shownKinds.has(kindOf(survey, object)) ? 'thing' : 'value');
  }
  if ([...roles.values()].every((role) => role === 'value'))
    for (const object of roles.keys()) roles.set(object, 'thing');
  for (const [name, sense] of senses) if (sense.kind === 'mover') roles.set(moverName(name), 'agent');
  return roles;
}

/**
 * Guesses the agents of a project that names none: they are whatever some action moves without moving anything else.
 */
function selfMovers({ survey, moves }: Clues): Set<string> {
  const movers = new Set<string>();
  for (const action of survey.actions) {
    const moved = moves.flatMap((move) => {
      const isMove = ({ name }: Call): boolean => name === move.relation.name;
      const subjects = action.adds.filter(isMove).map(({ terms }) => terms[1 - move.slot]);
      const leavers = action.deletes.filter(isMove).map(({ terms }) => terms[1 - move.slot]);
      return subjects.filter((term) => term !== undefined && leavers.includes(term)).map((term) => ({ move, term }));
    });
    if (moved.length !== 1) continue;
    const [{ move, term }] = moved;
    const types = action.variables.find(({ name }) => name === term)?.types ?? [];
    const filters = action.requires.flatMap(
      ({ name, terms }) => survey.relations.get(name)?.ranges.filter((_, slot) => terms[slot] === term) ?? [],
    );
    for (const object of isVariable(term) ? objectsOfSorts(survey, types) : [term]) {
      if (subjectsOf(move).has(object) && filters.every((filter) => filter.has(object))) movers.add(object);
    }
  }
  return movers;
}

/** The kinds of which some object is put somewhere, carries something or changes. */
function kindsWithBodies(
  survey: ProjectSurvey,
  senses: Map<string, PredicateMeaning>,
  meters: Map<string, unknown>,
): Set<string> {
  const bodies = survey.values.filter(({ fluent }) => meters.has(fluent.name)).map(({ fluent }) => fluent.terms[0]);
  const kinds = new Set(bodies.map((object) => kindOf(survey, object)));
  for (const [name, sense] of senses) {
    const relation = survey.relations.get(name);
    if (!relation || !('subject' in sense)) continue;
    const isTrait = isFixed(relation) && (sense.kind === 'flag' || sense.kind === 'tie');
    const slots = 'holder' in sense ? [sense.subject, sense.holder] : [sense.subject];
    const isLandmark =
      sense.kind === 'tie' && shareIn(relation.ranges[sense.subject], relation.ranges[sense.holder]) === 0;
    if (isTrait && !isLandmark) continue;
    for (const slot of slots) for (const object of relation.ranges[slot]) kinds.add(kindOf(survey, object));
  }
  return kinds;
}

function strayPlaces({ survey, places, moves }: Clues, senses: Map<string, PredicateMeaning>): Set<string> {
  const strays = new Set(moves.length > 0 && moves.every((move) => move.ways.length >= move.actionCount) ? places : []);
  for (const [name, sense] of senses) {
    const relation = survey.relations.get(name);
    const used = sense.kind === 'flag' ? [] : sense.kind === 'path' ? relation?.ranges : relation?.rows;
    for (const objects of (strays.size > 0 && used) || []) for (const object of objects) strays.delete(object);
  }
  return strays.size > MOST_STRAY_PLACES ? strays : new Set();
}
