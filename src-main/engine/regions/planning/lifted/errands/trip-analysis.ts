/** Which moves can be joined into trips, and what could tell that a traveller is nowhere in the state. */

import { mayBeOf, mayBeSame, type Need, needsOf, partNeeds } from '../model/access';
import {
  conjunctsOf,
  type EffectPart,
  isVariable,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
} from '../model/formula';
import type { TableLayout } from '../model/layout';
import type { LiftedModel } from '../model/model';
import { rolesOf } from '../model/roles';
import type { LiftedSchema } from '../model/schema';
import type { ObjectSet } from '../model/universe';
import type { Table } from '../state/table';

/** In place of the mover's column: the table is about places, as tracks are, and all movers add to it. */
export const SHARED = -1;

/** By table that moves write, the column of the mover. */
export type MoveTraces = ReadonlyMap<TableLayout, number>;

function tracesOf(moves: readonly LiftedSchema[]): MoveTraces {
  return new Map(
    moves.flatMap(({ effects, actor }) => effects.map(({ layout, terms }) => [layout, terms.indexOf(actor)])),
  );
}

/** The moves that can be joined into trips, and for each other move a clause that says why not. */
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

/** A trip is drawn ahead, so its steps must not depend on where others go, nor undo what others leave behind. */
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

/** What can be told about a model's trips before it runs. */
export class TripAnalysis {
  readonly traces: MoveTraces;
  /** By schema and by rule: it could tell that a traveller is missing, so all trips must end before it happens. */
  readonly exposingSchemas: boolean[];
  readonly exposingRules: boolean[];
  /** By object. A goal, a weight or a rule without a time watches the place, so each step to or from it is taken in the open. */
  readonly isWatchedPlace: Uint8Array;
  watchesPlaces = false;
  /** By object. One of those watches the agent everywhere, so it takes no trips. */
  readonly isWatchedAgent: Uint8Array;
  private readonly movers: ObjectSet;
  private readonly watchedPlaces: Places[] = [];

  constructor(
    private readonly model: LiftedModel,
    private readonly means: readonly LiftedSchema[],
  ) {
    const { universe, schemas, rules } = model;
    this.traces = tracesOf(means);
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
    // Tracks that goals and weights go by may be late, which rates make up for.
    const isOfAnother = (present: readonly LiftedTerm[]) => (need: Need) =>
      this.traces.get(need.layout) !== SHARED && this.isHidden(need, present);
    for (const { self, when, formula } of model.goals.slice(0, model.project.life.goals.length))
      for (const part of [when, formula]) this.watch(part, [], isOfAnother([self]));
    for (const schema of schemas)
      for (const { when } of schema.weights)
        this.watch(when, conjunctsOf(schema.precondition), isOfAnother(this.presentFor(schema)));
  }

  /** To be called before trips begin, and when static facts have changed. */
  markWatchedPlaces(tables: readonly Table[]): void {
    if (this.watchedPlaces.length === 0) return;
    this.isWatchedPlace.fill(0);
    for (const places of this.watchedPlaces) for (const place of places(tables)) this.isWatchedPlace[place] = 1;
    this.watchesPlaces = this.isWatchedPlace.includes(1);
  }

  /** Whether an agent's own trip changes what the formula says of it. */
  followsTrip(formula: LiftedFormula, self: LiftedTerm): boolean {
    return needsOf(formula).some(({ layout, terms }) => terms[this.traces.get(layout) ?? SHARED] === self);
  }

  /** The movers other than `self` of whom a formula asks where they are, and not only whether they are at a given place. */
  soughtFor(formula: LiftedFormula, self: LiftedTerm): number[] {
    const owners = needsOf(formula).flatMap(({ layout, terms }) => {
      const column = this.traces.get(layout) ?? SHARED;
      const isAsked =
        layout.singleValued >= 0 && column !== SHARED && terms[column] !== self && isVariable(terms[1 - column]);
      return isAsked ? [terms[column]] : [];
    });
    return this.movers.members.filter((mover) => owners.some((owner) => mayBeSame(owner, mover)));
  }

  /** A condition that asks for a missing fact only keeps the action from running, which is safe. */
  private exposes(schema: LiftedSchema): boolean {
    const { precondition, effects } = schema;
    const present = this.presentFor(schema);
    const isAsked = (need: Need): boolean => need.direction === 1 && !need.layout.isNumber;
    return (
      needsOf(precondition).some((need) => !isAsked(need) && this.isHidden(need, present)) ||
      this.areTelling(effects, present)
    );
  }

  /** The terms of an action that are on no trip where it can run. */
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

  /** Whether a trip under way may owe the state a change to the atom. */
  private isHidden({ layout, terms }: LiftedAtom, present: readonly LiftedTerm[]): boolean {
    const column = this.traces.get(layout);
    if (column === undefined) return false;
    return column === SHARED || (!present.includes(terms[column]) && mayBeOf(terms[column], this.movers));
  }

  /** `context` has the conjuncts that must hold for the formula to matter. */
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

/** The objects that a term can be, if it is one or a static fact narrows it down. */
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
