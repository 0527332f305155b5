import { countText } from '../../../base/count-text';
import {
  type Action,
  type Call,
  type Condition,
  callText,
  type Domain,
  type Effect,
  type Projection,
  ROOT_TYPE,
  type Signature,
} from '../../../pddl/model';
import { conjuncts, effectReadsOf, freeVariables, readsOf, writesOf } from '../../../pddl/walk';
import { allOf, effectParts, negation } from '../../domains/logic';
import { FreshNames, namesOf } from '../../domains/names';
import { namesIn, staticTest, termsOf, variablesOf, withoutUnused, writtenBy } from '../../domains/usage';
import { clusterPlaces, meanCrossing } from './clustering';
import type { Base, LevelDraft } from './draft';
import type { LocationPredicate, PlaceMove } from './maps';

const atom = (name: string, ...terms: string[]): Condition => ({ kind: 'atom', atom: { name, terms } });

/**
 * Drafts a level that knows only in which region something is. A move leads to the next region, and every other action
 * may happen at any place of the region. Returns `undefined` if the map has no useful regions.
 */
export function regionsOf(base: Base, location: LocationPredicate): LevelDraft | undefined {
  const { predicate, map } = location;
  const regions = clusterPlaces(map, Math.max(3, Math.round(Math.sqrt(map.size)) + 1));
  if (base.pinned.has(predicate) || regions.length < 2 || regions.length === map.size) return undefined;
  const merger = new Merger(base, location, regions);
  const domain = merger.domain();
  if (!domain) return undefined;
  const turns = Math.max(2, Math.round(meanCrossing(map, regions)));
  return {
    kind: 'regions',
    name: `${predicate}-regions`,
    title: `${countText(regions.length, 'region')} for ${countText(map.size, 'place')}`,
    description: `Has "${predicate}" for regions, not places. A move crosses a region, which takes ${turns} finer moves on average.`,
    domain,
    projection: merger.projection(),
    turns,
  };
}

class Merger {
  private readonly before: Domain;
  private readonly names: FreshNames;
  private readonly type: string;
  private readonly partOf: string;
  private readonly located: Signature;
  private readonly original: Signature;
  private readonly regionOf = new Map<string, string>();
  /** The predicates that say which regions a move joins, and their facts. */
  private readonly borders: Signature[] = [];
  private readonly borderFacts = new Map<string, Call>();

  constructor(
    private readonly base: Base,
    private readonly location: LocationPredicate,
    regions: string[][],
  ) {
    const { predicate, argument, map } = location;
    const { levels } = base.project;
    this.before = base.level.level.domain;
    this.names = new FreshNames(
      levels.flatMap(({ domain, problem }) =>
        namesOf([...domain.types, ...domain.predicates, ...domain.functions, ...domain.constants, ...problem.objects]),
      ),
    );
    this.type = this.names.take('region');
    this.partOf = this.names.take('part-of');
    this.original = this.before.predicates.filter(({ name }) => name === predicate)[0];
    const variables = new FreshNames(namesOf(this.original.parameters));
    this.located = {
      name: this.names.take(`${predicate}-region`),
      parameters: this.original.parameters.with(argument, { name: variables.take('?region'), types: [this.type] }),
    };
    for (const places of regions) {
      const hub = places.reduce((best, place) =>
        (map.get(place)?.size ?? 0) > (map.get(best)?.size ?? 0) ? place : best,
      );
      const name = this.names.take(`around-${hub}`);
      for (const place of places) this.regionOf.set(place, name);
    }
  }

  domain(): Domain | undefined {
    const { before, type, located, base } = this;
    const { predicate, argument } = this.location;
    const actions = before.actions.map((action) => this.action(action));
    const isInRule = before.rules.some(({ body }) => namesIn(body).includes(predicate));
    if (isInRule || !actions.every((action) => action !== undefined)) return undefined;
    const place = { name: '?place', types: this.original.parameters[argument].types };
    const partOf = { name: this.partOf, parameters: [place, { name: '?region', types: [type] }] };
    const predicates = [
      ...before.predicates.map((each) => (each.name === predicate ? located : each)),
      partOf,
      ...this.borders,
    ];
    const domain = { ...before, types: [...before.types, { name: type, parents: [ROOT_TYPE] }], predicates, actions };
    return withoutUnused(domain, before, new Set([...base.essential, ...base.project.settings.agents]));
  }

  projection(): Projection {
    const { located, original, partOf } = this;
    const { predicate, argument } = this.location;
    const place = original.parameters[argument];
    const body = allOf([
      atom(predicate, ...namesOf(original.parameters)),
      atom(partOf, place.name, located.parameters[argument].name),
    ]);
    return {
      name: `${predicate}-regions`,
      objects: [...new Set(this.regionOf.values())].map((name) => ({ name, types: [this.type] })),
      predicates: [],
      facts: [...Array.from(this.regionOf, (terms) => ({ name: partOf, terms })), ...this.borderFacts.values()],
      values: [],
      rules: [{ ...located, body: { kind: 'exists', variables: [place], condition: body } }],
      sums: [],
    };
  }

  /** Rewrites an action for regions. Returns `undefined` if it names a place other than by a parameter. */
  private action(action: Action): Action | undefined {
    const { predicate, argument, moves } = this.location;
    const { adds, deletes } = writesOf(action.effect);
    const calls = [...readsOf(action.precondition).facts, ...effectReadsOf(action.effect).facts, ...adds, ...deletes];
    const places = [...new Set(calls.filter(({ name }) => name === predicate).map(({ terms }) => terms[argument]))];
    const variables = namesOf(variablesOf(action));
    const isParameter = (place: string): boolean =>
      namesOf(action.parameters).includes(place) && variables.indexOf(place) === variables.lastIndexOf(place);
    if (!places.every(isParameter)) return undefined;
    const move = moves.find((each) => each.action === action);
    const crossing = move && places.length === 2 ? this.crossing(move) : undefined;
    if (crossing) return crossing;
    const fresh = new FreshNames(variables);
    const regions = new Map(places.map((place) => [place, fresh.take(`${place}-region`)]));
    const relocated = this.relocated(action, regions);
    const memberships = Array.from(regions, (terms) => atom(this.partOf, ...terms));
    // A move within a region stays only where the goal may need what it does besides.
    const mustLeave =
      move && !writtenBy(relocated.effect).some((name) => namesIn(this.base.level.level.problem.goal).includes(name));
    const leaving = mustLeave
      ? [negation({ kind: 'equals', left: regions.get(move.from) ?? '', right: regions.get(move.to) ?? '' })]
      : [];
    return {
      ...relocated,
      parameters: [...action.parameters, ...Array.from(regions.values(), (name) => ({ name, types: [this.type] }))],
      precondition: allOf([relocated.precondition, ...memberships, ...leaving]),
    };
  }

  /** A move whose places matter only to the map becomes one between regions that border on each other. */
  private crossing({ action, from, to, links }: PlaceMove): Action | undefined {
    const isEnd = (term: string): boolean => term === from || term === to;
    const isStatic = staticTest(this.before);
    const isLocating = (part: Condition | Effect): boolean =>
      'atom' in part && part.atom.name === this.location.predicate;
    const parts = conjuncts(action.precondition);
    const ofMap = parts.filter((part) => !isLocating(part) && freeVariables(part).some(isEnd));
    const hasOtherUse = effectParts(action.effect).some((part) => !isLocating(part) && termsOf(part).some(isEnd));
    if (hasOtherUse || !ofMap.every((part) => isStatic(part) && freeVariables(part).every(isEnd))) return undefined;
    const borders = this.names.take('borders');
    this.borders.push({ name: borders, parameters: ['?from', '?to'].map((name) => ({ name, types: [this.type] })) });
    for (const link of links) {
      const fact = { name: borders, terms: link.map((place) => this.regionOf.get(place) ?? place) };
      if (fact.terms[0] !== fact.terms[1]) this.borderFacts.set(callText(fact), fact);
    }
    const precondition = allOf([...parts.filter((part) => !ofMap.includes(part)), atom(borders, from, to)]);
    const parameters = action.parameters.map((each) => (isEnd(each.name) ? { ...each, types: [this.type] } : each));
    return this.relocated({ ...action, parameters, precondition }, new Map());
  }

  /** With the region in place of the place, in every fact of the predicate. */
  private relocated(action: Action, regions: ReadonlyMap<string, string>): Action {
    const { predicate, argument } = this.location;
    const replace = (key: string, value: Call): Call => {
      if (key !== 'atom' || value.name !== predicate) return value;
      const place = value.terms[argument];
      return { name: this.located.name, terms: value.terms.with(argument, regions.get(place) ?? place) };
    };
    return JSON.parse(JSON.stringify(action, replace));
  }
}
