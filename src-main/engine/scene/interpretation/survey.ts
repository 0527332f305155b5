import { CallSet } from '../../pddl/call-set';
import { type Call, type FluentValue, isVariable, ROOT_TYPE, type Signature } from '../../pddl/model';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import type { Project } from '../../project/project';
import { foldName } from '../../project/settings/scene-schema';
import { type ActionSketch, sketchAction } from './action-sketch';

/** A predicate as all levels use it. */
export interface PredicateSurvey {
  name: string;
  /** The terms of its facts at the start. */
  rows: string[][];
  /** The same facts, whole. */
  facts: Call[];
  /** For each argument, the objects that can ever stand there. */
  ranges: Set<string>[];
  added: boolean;
  deleted: boolean;
  derived: boolean;
  /** The number of the finest level that declares it. */
  finestLevel: number;
}

/** All levels of a project read as one world. Where levels differ, the finest comes first. */
export interface ProjectSurvey {
  /** For each object, its types and the static unary predicates that stand for types, the narrowest first. Objects of one type share a list. */
  sorts: Map<string, string[]>;
  relations: Map<string, PredicateSurvey>;
  functions: Map<string, Signature>;
  values: FluentValue[];
  actions: ActionSketch[];
  /** The agents that the project or the domain names. */
  agents: Set<string>;
}

export function surveyProject(project: Project): ProjectSurvey {
  const levels = project.levels.toReversed();
  const actions = levels.flatMap(({ domain }) => domain.actions.map((action) => sketchAction(action, domain)));
  const relations = listRelations(project, actions);
  const sorts = listSorts(project, relations);
  const survey: ProjectSurvey = {
    sorts,
    relations,
    functions: new Map(levels.flatMap(({ domain }) => domain.functions.map((entry) => [entry.name, entry]))),
    values: levels.flatMap(({ problem }) => problem.values),
    actions,
    agents: new Set(),
  };
  const declared = levels.flatMap(({ domain }) =>
    domain.actions.flatMap((action) => action.parameters.filter(({ name }) => action.agents.includes(name))),
  );
  survey.agents = objectsOfSorts(survey, [...project.settings.agents, ...declared.flatMap(({ types }) => types)]);
  widenRanges(survey);
  return survey;
}

export function kindOf(survey: ProjectSurvey, object: string): string {
  return survey.sorts.get(object)?.[0] ?? ROOT_TYPE;
}

export function objectsOfSorts(survey: ProjectSurvey, names: readonly string[]): Set<string> {
  const wanted = new Set(names.map(foldName));
  const objects = new Set<string>();
  let [last, isWanted]: [string[], boolean] = [[], false];
  survey.sorts.forEach((sorts, object) => {
    if (sorts !== last) [last, isWanted] = [sorts, sorts.some((sort) => wanted.has(sort))];
    if (isWanted) objects.add(object);
  });
  return objects;
}

export function byFoldedName<T>(record: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(record).map(([name, value]) => [foldName(name), value]));
}

export function isFixed(relation: PredicateSurvey): boolean {
  return !relation.added && !relation.deleted && !relation.derived;
}

/** Whether no object starts with two facts in which it is this argument. */
export function isKey(relation: Pick<PredicateSurvey, 'rows'>, slot: number): boolean {
  return new Set(relation.rows.map((row) => row[slot])).size === relation.rows.length;
}

/** The share of `objects` that are among `others`; 0 where there are none. */
export function shareIn(objects: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let count = 0;
  for (const object of objects) if (others.has(object)) count++;
  return count / Math.max(1, objects.size);
}

function listRelations(project: Project, actions: ActionSketch[]): Map<string, PredicateSurvey> {
  const relations = new Map<string, PredicateSurvey>();
  const added = new Set(actions.flatMap((action) => action.adds.map(({ name }) => name)));
  const deleted = new Set(actions.flatMap((action) => action.deletes.map(({ name }) => name)));
  // One problem has each fact once.
  const seen = project.levels.filter(({ errands }) => !errands).length > 1 ? new CallSet(0) : undefined;
  for (const { number: finestLevel, domain, problem, errands } of project.levels.toReversed()) {
    for (const { name, parameters } of domain.predicates) {
      if (relations.has(name)) continue;
      const ranges = parameters.map(() => new Set<string>());
      const derived = domain.rules.some((rule) => rule.name === name);
      relations.set(name, {
        name,
        rows: [],
        facts: [],
        ranges,
        added: added.has(name),
        deleted: deleted.has(name),
        derived,
        finestLevel,
      });
    }
    // An errand level has the problem of the finest.
    for (const fact of errands ? [] : problem.facts) {
      const { name, terms } = fact;
      const relation = relations.get(name);
      if (relation?.ranges.length !== terms.length || seen?.add(fact) === false) continue;
      relation.rows.push(terms);
      relation.facts.push(fact);
      for (let slot = 0; slot < terms.length; slot++) relation.ranges[slot].add(terms[slot]);
    }
  }
  return relations;
}

function listSorts(project: Project, relations: Map<string, PredicateSurvey>): Map<string, string[]> {
  const typePredicates = [...relations.values()]
    .filter((relation) => relation.ranges.length === 1 && isFixed(relation))
    .sort((a, b) => a.rows.length - b.rows.length);
  const sorts = new Map<string, string[]>();
  for (const { domain, problem, projection } of project.levels.toReversed()) {
    const hierarchy = new TypeHierarchy(domain);
    const lineages = new Map<string, string[]>();
    for (const { name, types } of [...domain.constants, ...problem.objects, ...(projection?.objects ?? [])]) {
      if (sorts.has(name)) continue;
      const key = types.join();
      const lineage = lineages.get(key) ?? [
        ...types.flatMap((type) => [...hierarchy.lineage(type)]).filter((type) => type !== ROOT_TYPE),
        ROOT_TYPE,
      ];
      lineages.set(key, lineage);
      const standIns = lineage.length > 1 ? [] : typePredicates.filter(({ ranges }) => ranges[0].has(name));
      sorts.set(name, standIns.length > 0 ? [...standIns.map((relation) => relation.name), ROOT_TYPE] : lineage);
    }
  }
  return sorts;
}

/** Lets each action put its possible arguments into what it adds, until nothing grows. */
function widenRanges(survey: ProjectSurvey): void {
  const byTypes = new Map<string, Set<string>>();
  const objectsOf = (types: string[]): Set<string> => {
    const objects = byTypes.get(types.join()) ?? objectsOfSorts(survey, types);
    byTypes.set(types.join(), objects);
    return objects;
  };
  const flows = survey.actions.flatMap((action) => {
    const typed = new Map(action.variables.map(({ name, types }) => [name, objectsOf(types)]));
    return action.adds.flatMap((atom) =>
      atom.terms.map((term, slot) => ({
        into: survey.relations.get(atom.name)?.ranges[slot] ?? new Set<string>(),
        from: isVariable(term) ? (typed.get(term) ?? []) : [term],
        filters: action.requires.flatMap(
          ({ name, terms }) => survey.relations.get(name)?.ranges.filter((_, other) => terms[other] === term) ?? [],
        ),
      })),
    );
  });
  for (let grew = true; grew; ) {
    grew = false;
    for (const { into, from, filters } of flows) {
      for (const object of from) {
        if (into.has(object) || !filters.every((filter) => filter.has(object))) continue;
        into.add(object);
        grew = true;
      }
    }
  }
}
