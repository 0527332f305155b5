/**
 * This folder edits how a project starts: its problem's objects, facts and numbers, and where the scene puts them. This
 * file reads that start as the scene does, and falls back on the declarations where there are too few objects.
 */

import { type Call, type Domain, type Problem, ROOT_TYPE, type Signature } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { isTypeOfAgent } from '../../../project/agents';
import { basicPairs, declaredMapOf } from '../../../project/declared-map';
import type { Project } from '../../../project/project';
import { whereaboutsOf } from '../../../project/whereabouts';
import { type Interpretation, interpret } from '../../../scene/interpretation/interpretation';
import { isFixed, kindOf } from '../../../scene/interpretation/survey';
import type { AnalysedDocument, ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';

export type BuildRole = 'place' | 'agent' | 'thing';

/** A two-place predicate that puts something at a place. */
export interface Position {
  name: string;
  placeArgument: number;
}

export function positionFact({ name, placeArgument }: Position, object: string, place: string): Call {
  return { name, terms: placeArgument === 0 ? [place, object] : [object, place] };
}

const known = new WeakMap<Project, StartState>();

/** `site` is an index among the project's sites. */
export function startOf(analysis: ProjectAnalysis, site: number): StartState | EditRefusal {
  const project = analysis.loaded.project?.geography.sites[site]?.project;
  if (!project) return { refusal: 'the project has errors. Mend them first; Problems shows where' };
  const file = project.settings.problem;
  const document = analysis.documents.find((each) => each.file === file && each.kind === 'problem');
  if (!document) return { refusal: 'the project has no problem file to write to' };
  const start = known.get(project) ?? new StartState(project, document as AnalysedDocument<Problem>);
  known.set(project, start);
  return start;
}

export class StartState {
  readonly domain: Domain;
  /** The problem as its file has it, without the pools, the travellers and the clock that loading adds. */
  readonly problem: Problem;
  readonly hierarchy: TypeHierarchy;
  /** The types of the domain's constants and the problem's objects. */
  readonly types: Map<string, string[]>;

  constructor(
    readonly project: Project,
    readonly document: AnalysedDocument<Problem>,
  ) {
    this.domain = document.domain?.read.model ?? project.levels[project.levels.length - 1].domain;
    this.problem = document.read.model;
    this.hierarchy = new TypeHierarchy(this.domain);
    this.types = new Map([...this.domain.constants, ...this.problem.objects].map(({ name, types }) => [name, types]));
  }

  get interpretation(): Interpretation {
    return interpret(this.project);
  }

  kindOf(object: string): string {
    return kindOf(this.interpretation.survey, object);
  }

  withRole(role: BuildRole): string[] {
    return [...this.types.keys()].filter((name) => this.interpretation.roles.get(name) === role);
  }

  /** Whether objects of these types can be the arguments of a predicate or a function. */
  admits({ parameters }: Signature, types: readonly string[][]): boolean {
    return (
      parameters.length === types.length && types.every((own, at) => this.hierarchy.fits(own, parameters[at].types))
    );
  }

  typesOf(object: string): string[] {
    return this.types.get(object) ?? [];
  }

  /** The kinds that can be added in a role: those in use, the commonest first, and then the types that could be. */
  kindsOf(role: BuildRole): string[] {
    const counts = new Map<string, number>();
    for (const name of this.withRole(role)) counts.set(this.kindOf(name), (counts.get(this.kindOf(name)) ?? 0) + 1);
    const used = [...counts].sort((first, second) => second[1] - first[1]).map(([kind]) => kind);
    const placeTypes = this.placeTypes();
    const roleOf = (type: string): BuildRole | undefined => {
      if (isTypeOfAgent(this.project, type)) return 'agent';
      if (this.hierarchy.fits([type], placeTypes)) return 'place';
      const isTaken = [...this.types.values()].some((types) => this.hierarchy.fits(types, [type]));
      return !isTaken && this.positionFor([type], placeTypes) ? 'thing' : undefined;
    };
    const isParent = (type: string): boolean => this.domain.types.some(({ parents }) => parents.includes(type));
    const declared = this.domain.types.map(({ name }) => name).filter((type) => roleOf(type) === role);
    return [...new Set([...used, ...declared.sort((a, b) => Number(isParent(a)) - Number(isParent(b)))])];
  }

  /** The two-place predicates that join places. `isMutual` is set where one fact lets movers go both ways. */
  links(): (Signature & { isMutual: boolean })[] {
    const declared = declaredMapOf(this.project)?.links ?? [];
    const pairs = basicPairs(this.domain).map((pair) => ({ pair, sense: this.interpretation.senses.get(pair.name) }));
    const drawn = pairs.filter(({ sense }) => sense?.kind === 'path');
    return (drawn.length > 0 ? drawn : pairs.filter(({ pair }) => declared.includes(pair.name))).map(
      ({ pair, sense }) => ({ ...pair, isMutual: sense?.kind === 'path' && sense.bothWays }),
    );
  }

  /** The predicate that would put an object of some types at a place of others. `object` tells in an untyped domain. */
  positionFor(types: string[], placeTypes: string[], object?: string): Position | undefined {
    const { senses, survey } = this.interpretation;
    const declared = declaredMapOf(this.project);
    const { places, areas } = whereaboutsOf(this.project);
    const ranked = basicPairs(this.domain).flatMap((pair) =>
      [1, 0].flatMap((placeArgument) => {
        const { name, parameters } = pair;
        const [sense, relation] = [senses.get(name), survey.relations.get(name)];
        const fits =
          this.hierarchy.fits(types, parameters[1 - placeArgument].types) &&
          this.hierarchy.overlap(placeTypes, parameters[placeArgument].types);
        if (!fits || !relation || areas.some((area) => area.name === name)) return [];
        const isDrawn = sense?.kind === 'at' && sense.holder === placeArgument;
        const isDeclared = declared?.position === name && declared.placeArgument === placeArgument;
        const isUnused = relation.rows.length === 0 && parameters.every((each) => !each.types.includes(ROOT_TYPE));
        if (!isDrawn && !isDeclared && !isUnused) return [];
        const signs = [
          relation.added && relation.deleted,
          object !== undefined && relation.ranges[1 - placeArgument].has(object),
          places.some((place) => place.name === name),
          isDeclared,
          isDrawn,
        ];
        return [{ name, placeArgument, rank: signs.reduce((sum, sign) => 2 * sum + Number(sign), 0) }];
      }),
    );
    return ranked.sort((first, second) => second.rank - first.rank).at(0);
  }

  isFixed(predicate: string): boolean {
    const relation = this.interpretation.survey.relations.get(predicate);
    return relation !== undefined && isFixed(relation);
  }

  private placeTypes(): string[] {
    const used = new Set(this.withRole('place').flatMap((name) => this.typesOf(name)));
    const declared = declaredMapOf(this.project)?.placeTypes ?? [];
    const agrees = used.size === 0 || this.hierarchy.fits([...used], declared);
    return [...used, ...(agrees ? declared : [])].filter((type) => type !== ROOT_TYPE);
  }
}
