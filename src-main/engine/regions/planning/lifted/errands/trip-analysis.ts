/** Works out which moves can be joined into trips, and what could notice that a traveller is missing from the state. */

import { mayBeOf, mayBeSame, type Need, needsOf, partNeeds } from '../model/access';
import {
  conjunctsOf,
  type EffectPart,
  isVariable,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
} from '../model/formula';
import type { TableLayout } from '../model/layout';
import type { LiftedModel } from '../model/model';
import { rolesOf } from '../model/roles';
import type { LiftedSchema } from '../model/schema';
import type { ObjectSet } from '../model/universe';
import type { Table } from '../state/table';

/** Stands in for the mover's column in a table that is about places, such as tracks, and that all movers add to. */
export const SHARED = -1;

/** For each table that moves write, the column that holds the mover. */
export type MoveTraces = ReadonlyMap<TableLayout, number>;

function tracesOf(moves: readonly LiftedSchema[]): MoveTraces {
  return new Map(
    moves.flatMap(({ effects, actor }) => effects.map(({ layout, terms }) => [layout, terms.indexOf(actor)])),
  );
}

/** Returns the moves that can be joined into trips, and for every other move the reason why it cannot. */
export function findMeans(model: LiftedModel): { means: LiftedSchema[]; objections: Map<LiftedSchema, string> } {
  const moves = [...new Set([...rolesOf(model).values()].flatMap((role) => role.moves))];
  const traces = tracesOf(moves);
  const objections = new Map<LiftedSchema, string>();
  for (const move of moves) {
    const objection = whoCares(model, move) ?? whyEntangled(move, traces);
    if (objection) objections.set(move, objection);
  }
  return { means: moves.filter((move) => !objections.has(move)), objections };
}

function whoCares({ project, vocabulary }: LiftedModel, { action, effects }: LiftedSchema): string | undefined {
  if (project.settings.keep.includes(action.name)) return 'it is listed under "keep"';
  for (const [name, counter] of Object.entries(project.settings.counters)) {
    const isWatched = (layout: TableLayout | undefined): boolean => {
      const terms = layout?.columns.map((kind) => ({ kind })) ?? [];
      const read = !layout ? [] : layout.isNumber ? [{ layout }] : needsOf(vocabulary.fact({ layout, terms }));
      return read.some((need) => effects.some((part) => part.layout === need.layout));
    };
    const isCounted =
      'action' in counter
        ? counter.action === action.name
        : isWatched('fact' in counter ? vocabulary.find(counter.fact, false) : vocabulary.find(counter.number, true));
    if (isCounted) return `the counter "${name}" counts it`;
  }
  return undefined;
}

/**
 * Returns why a move cannot be part of a trip, if so. A trip is drawn in advance, so its steps must neither depend on
 * where others go nor undo what others leave behind.
 */
function whyEntangled({ move, actor }: LiftedSchema, traces: MoveTraces): string | undefined {
  const { conditions = [], sideEffects = [] } = move ?? {};
  const isOwn = ({ layout, terms }: LiftedAtom): boolean => terms[traces.get(layout) ?? terms.indexOf(actor)] === actor;
  const crossed = conditions.flatMap((part) => needsOf(part)).find((need) => traces.has(need.layout) && !isOwn(need));
  if (crossed) return `it depends on "${crossed.layout.name}", which others change as they move`;
  const read = sideEffects.flatMap((part) => partNeeds(part, 0)).find((need) => !isOwn(need));
  if (read) return `its effects depend on "${read.layout.name}", which is not the mover's own`;
  const isSafe = (part: EffectPart): boolean => {
    if (part.terms.indexOf(actor) !== traces.get(part.layout)) return false;
    return isOwn(part) ? part.layout.lifetime === 0 : commutes(part);
  };
  const written = sideEffects.find((part) => !isSafe(part));
  return written && `the moment at which it changes "${written.layout.name}" matters`;
}

function commutes({ operation }: EffectPart): boolean {
  return operation === 'add' || operation === 'increase' || operation === 'decrease';
}

/** What is known about a model's trips before it runs. */
export class TripAnalysis {
  readonly traces: MoveTraces;
  /** Whether moves add facts that have a lifetime. */
  readonly leavesFadingTracks: boolean;
  /** True for each schema or rule that could notice a missing traveller. All trips must end before it happens. */
  readonly exposingSchemas: boolean[];
  readonly exposingRules: boolean[];
  /**
   * Holds 1 for each place that a goal, a weight or an untimed rule watches. No step to or from it is part of a trip.
   */
  readonly isWatchedPlace: Uint8Array;
  watchesPlaces = false;
  /** Holds 1 for each agent that is watched in that way everywhere. Such an agent takes no trips. */
  readonly isWatchedAgent: Uint8Array;
  private readonly movers: ObjectSet;
  private readonly watchedPlaces: Places[] = [];

  constructor(
    private readonly model: LiftedModel,
    private readonly means: readonly LiftedSchema[],
  ) {
    const { universe, schemas, rules } = model;
    this.traces = tracesOf(means);
    this.leavesFadingTracks = [...this.traces.keys()].some(({ lifetime }) => lifetime > 0);
    this.movers = universe.kindOf(means.flatMap(({ actor }) => actor.kind.members));
    this.isWatchedPlace = new Uint8Array(universe.world);
    this.isWatchedAgent = new Uint8Array(universe.world + 1);
    this.exposingSchemas = schemas.map((schema) => this.exposes(schema));
    this.exposingRules = rules.map(
      ({ rule, when, effects }) =>
        this.areTelling(effects, []) ||
        (rule.timing !== undefined && needsOf(when).some((need) => this.isHidden(need, []))),
    );
    for (const { rule, when } of rules) if (!rule.timing) this.watch(when, [], (need) => this.isHidden(need, []));
    // Goals and weights may see tracks late. The fitted rates make up for that.
    const isOfAnother = (present: readonly LiftedTerm[]) => (need: Need) =>
      this.traces.get(need.layout) !== SHARED && this.isHidden(need, present);
    for (const { self, when, formula } of model.goals.slice(0, model.project.life.goals.length))
      for (const part of [when, formula]) this.watch(part, [], isOfAnother([self]));
    for (const schema of schemas)
      for (const { when } of schema.weights)
        this.watch(when, conjunctsOf(schema.precondition), isOfAnother(this.presentFor(schema)));
  }

  /** Works out the watched places. Call it before trips begin, and whenever static facts have changed. */
  markWatchedPlaces(tables: readonly Table[]): void {
    if (this.watchedPlaces.length === 0) return;
    this.isWatchedPlace.fill(0);
    for (const places of this.watchedPlaces) for (const place of places(tables)) this.isWatchedPlace[place] = 1;
    this.watchesPlaces = this.isWatchedPlace.includes(1);
  }

  /** Tells whether an agent's own trip can change what the formula says about it. */
  followsTrip(formula: LiftedFormula, self: LiftedTerm): boolean {
    return needsOf(formula).some(({ layout, terms }) => terms[this.traces.get(layout) ?? SHARED] === self);
  }

  /**
   * Returns the movers whose trips may have changed some atoms without the state showing it, or `undefined` if anybody's
   * may have. `objectOf` gives the object of a variable that has one.
   */
  moversBehind(
    atoms: readonly LiftedAtom[],
    objectOf: (variable: LiftedVariable) => number | undefined = () => undefined,
  ): number[] | undefined {
    const movers: number[] = [];
    for (const atom of atoms) {
      if (!this.isHidden(atom, [])) continue;
      const term = atom.terms[this.traces.get(atom.layout) ?? SHARED];
      const mover = term !== undefined && isVariable(term) ? objectOf(term) : term;
      if (mover === undefined) return undefined;
      movers.push(mover);
    }
    return movers;
  }

  /** Returns the movers other than `self` that the formula looks for anywhere, and not only at a given place. */
  soughtFor(formula: LiftedFormula, self: LiftedTerm): number[] {
    const owners = needsOf(formula).flatMap(({ layout, terms }) => {
      const column = this.traces.get(layout) ?? SHARED;
      const isAsked =
        layout.singleValued >= 0 && column !== SHARED && terms[column] !== self && isVariable(terms[1 - column]);
      return isAsked ? [terms[column]] : [];
    });
    return this.movers.members.filter((mover) => owners.some((owner) => mayBeSame(owner, mover)));
  }

  /**
   * Tells whether an action could notice a missing traveller. Needing a hidden fact is safe, as the action just cannot
   * run.
   */
  private exposes(schema: LiftedSchema): boolean {
    const { precondition, effects } = schema;
    const present = this.presentFor(schema);
    const isAsked = (need: Need): boolean => need.direction === 1 && !need.layout.isNumber;
    return (
      needsOf(precondition).some((need) => !isAsked(need) && this.isHidden(need, present)) ||
      this.areTelling(effects, present)
    );
  }

  /** Returns the terms of an action that cannot be on a trip when the action can run. */
  private presentFor({ precondition, actor }: LiftedSchema): LiftedTerm[] {
    const inPlace = conjunctsOf(precondition).flatMap((part) =>
      part.kind === 'fact' && part.value ? (part.terms[this.traces.get(part.layout) ?? SHARED] ?? []) : [],
    );
    return [actor, ...inPlace];
  }

  private areTelling(effects: readonly EffectPart[], present: readonly LiftedTerm[]): boolean {
    return effects.some(
      (part) =>
        partNeeds(part, 0).some((need) => this.isHidden(need, present)) ||
        (this.isHidden(part, present) && !(this.traces.get(part.layout) === SHARED && commutes(part))),
    );
  }

  /** Tells whether a trip under way may have changed the atom without the state showing it yet. */
  private isHidden({ layout, terms }: LiftedAtom, present: readonly LiftedTerm[]): boolean {
    const column = this.traces.get(layout);
    if (column === undefined) return false;
    return column === SHARED || (!present.includes(terms[column]) && mayBeOf(terms[column], this.movers));
  }

  /**
   * Records the places and agents that a formula watches. `context` has the conjuncts that must hold for it to matter.
   */
  private watch(formula: LiftedFormula, context: readonly LiftedFormula[], isWatched: (need: Need) => boolean): void {
    if ('parts' in formula) {
      for (const part of formula.parts)
        this.watch(part, formula.kind === 'and' ? [...context, ...formula.parts] : context, isWatched);
    } else if (formula.kind === 'exists') this.watch(formula.body, context, isWatched);
    else for (const need of needsOf(formula)) if (isWatched(need)) this.watchAtom(need, context);
  }

  private watchAtom({ layout, terms }: LiftedAtom, context: readonly LiftedFormula[]): void {
    const column = this.traces.get(layout) ?? SHARED;
    const places = this.means.some(({ move }) => move?.layout === layout)
      ? placesOf(terms[1 - column], context)
      : undefined;
    if (places) this.watchedPlaces.push(places);
    else {
      const owner = column === SHARED ? { kind: this.model.universe.agents } : terms[column];
      for (const agent of isVariable(owner) ? owner.kind.members : [owner]) this.isWatchedAgent[agent] = 1;
    }
  }
}

type Places = (tables: readonly Table[]) => number[];

/** Returns the objects that a term can be, if it is a constant or a static fact restricts it. */
function placesOf(term: LiftedTerm, context: readonly LiftedFormula[]): Places | undefined {
  if (!isVariable(term)) return () => [term];
  for (const part of context) {
    if (part.kind !== 'fact' || !part.value || part.layout.isFluent || part.layout.stratum) continue;
    const column = part.terms.indexOf(term);
    if (column >= 0)
      return (tables) => tables[part.layout.index].cells().map((cell) => part.layout.objectAt(cell, column));
  }
  return undefined;
}
