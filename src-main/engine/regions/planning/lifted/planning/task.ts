/**
 * The compiled data for planning one goal of a role. It is made when a run opens, so that no turn has to wait for it.
 */

import { type Calls, callsTemplate } from '../code/actions';
import { type Bindings, bindingsTemplate, distanceTemplate, type Holds, holdsTemplate } from '../code/conditions';
import { type Feasibility, feasibilityTemplate, MOST_CONJUNCTS } from '../code/feasibility';
import type { Machine } from '../machine/machine';
import { needsOf, tablesOf } from '../model/access';
import {
  conjunctsOf,
  exists,
  freeIn,
  isStatic,
  junction,
  type LiftedFormula,
  type LiftedVariable,
  opened,
  substituted,
} from '../model/formula';
import type { Goal } from '../model/model';
import type { AgentRole } from '../model/roles';
import type { LiftedSchema } from '../model/schema';
import { placed } from './places';
import { type RelevantAction, relevanceOf } from './relevance';

/** The calls of an action that are worth trying where the agent is, and the places where there would be some. */
export interface CallCandidates {
  calls: Calls;
  places: Bindings | undefined;
}

/** Conjuncts that actions can make true. */
export class WantedConjuncts {
  /** A flat list of pairs: the bit of a conjunct, and an action that helps to make it true. */
  readonly pairs: Int32Array;

  constructor(
    readonly feasibility: Feasibility,
    /** For each conjunct, the actions that help to make it true. */
    readonly helpers: readonly number[][],
  ) {
    const pairs: number[] = [];
    for (let conjunct = 0; conjunct < helpers.length; conjunct++)
      for (const helper of helpers[conjunct]) pairs.push(conjunct < MOST_CONJUNCTS ? 1 << conjunct : 0, helper);
    this.pairs = new Int32Array(pairs);
  }
}

/** A relevant action with its compiled code. */
export class CompiledAction {
  readonly schema: LiftedSchema;
  readonly isRouted: boolean;
  readonly hasNeededTraces: boolean;
  readonly wants: WantedConjuncts;
  readonly needs: Int32Array;
  readonly repairs: Int32Array;
  readonly useful: CallCandidates;
  private madeWanting: CallCandidates | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly role: AgentRole,
    readonly action: RelevantAction,
  ) {
    const { schema, helpers } = action;
    const { index, actor, conjuncts } = schema;
    this.schema = schema;
    this.isRouted = action.isRouted;
    this.hasNeededTraces = action.hasNeededTraces;
    this.wants = new WantedConjuncts(
      machine.compiled(`feasibility ${index}`, () => feasibilityTemplate(machine.model, actor, conjuncts)),
      helpers,
    );
    this.needs = action.needs;
    this.repairs = action.repairs;
    this.useful = this.openings(action.isUseful, action.usefulKey);
  }

  /**
   * Works like `useful`, but gathers no more of anything than is needed. It is made on demand, as few searches use it.
   */
  get wanting(): CallCandidates {
    this.madeWanting ??= this.openings(this.action.isWanting, this.action.wantingKey);
    return this.madeWanting;
  }

  private openings(use: LiftedFormula, useKey: string): CallCandidates {
    const { machine, schema, role } = this;
    const key = `${schema.index} ${useKey}`;
    const formula = (): LiftedFormula => junction('and', [schema.precondition, use]);
    return {
      calls: machine.compiled(`calls ${key}`, () => callsTemplate(machine.model, schema, conjunctsOf(formula()))),
      places: placesCode(machine, role, () => closed(schema, formula()), schema.actor, {
        key,
        isGoal: false,
        isStaticOnly: false,
      }),
    };
  }
}

/** One goal of a role, compiled for planning. */
export class GoalTask {
  readonly applies: Holds;
  readonly holds: Holds;
  readonly distance: (self: number) => number;
  /** Lists the places where the goal would hold, if that depends on the place. */
  readonly places: Bindings | undefined;
  readonly wants: WantedConjuncts;
  readonly means: CompiledAction[] = [];
  /** The tables that it reads. */
  readonly tables: Int32Array;
  /** For each table, the value above which a search treats all values as equal. */
  readonly saturations: Float64Array;
  /** The actions that can meet the goal in one step, and whether one of them can be done anywhere. */
  readonly lastMeans: CompiledAction[] = [];
  readonly canEndAnywhere: boolean;
  /** Those actions together with the moves. */
  readonly straightMeans: CompiledAction[] = [];
  /** True if the goal asks something of all objects of a kind. Its distance then counts those that are left. */
  readonly isCounted: boolean;
  /** True if the goal does not mention its agent, so that all agents who have it want the same thing. */
  readonly isImpersonal: boolean;
  /**
   * Each of these lists places where, judging by static facts alone, the goal or one of those actions might be
   * possible.
   */
  readonly lastPlaces: Bindings[] = [];

  constructor(
    machine: Machine,
    role: AgentRole,
    readonly goal: Goal,
  ) {
    const { model } = machine;
    const { index, self, when, formula, conjuncts } = goal;
    const key = `goal ${index}`;
    const relevance = relevanceOf(role, goal);
    const { helpers } = relevance;
    this.applies = machine.compiled(`${key} applies`, () => holdsTemplate(model, when, self));
    this.holds = machine.compiled(`${key} holds`, () => holdsTemplate(model, formula, self));
    this.distance = machine.compiled(`${key} distance`, () => distanceTemplate(model, formula, self));
    this.places = placesCode(machine, role, () => formula, self, { key, isGoal: true, isStaticOnly: false });
    this.wants = new WantedConjuncts(
      machine.compiled(`${key} feasibility`, () => feasibilityTemplate(model, self, conjuncts)),
      helpers,
    );
    for (const action of relevance.actions) this.means.push(new CompiledAction(machine, role, action));
    this.tables = tablesOf(needsOf(formula));
    this.saturations = new Float64Array(machine.tables.length).fill(Number.POSITIVE_INFINITY);
    for (const [table, saturation] of relevance.saturations) this.saturations[table] = saturation;
    for (const at of new Set(helpers.flat())) if (!this.means[at].isRouted) this.lastMeans.push(this.means[at]);
    for (const each of this.means) if (each.isRouted || this.lastMeans.includes(each)) this.straightMeans.push(each);
    const lists = this.lastMeans.map(({ schema }) =>
      placesCode(machine, role, () => closed(schema, schema.precondition), schema.actor, {
        key: `${schema.index}`,
        isGoal: false,
        isStaticOnly: true,
      }),
    );
    this.isCounted = conjunctsOf(formula).some((part) => part.kind === 'exists' && !part.value);
    this.isImpersonal = !freeIn(formula).includes(self);
    this.canEndAnywhere = lists.includes(undefined);
    for (const list of [
      ...lists,
      placesCode(machine, role, () => formula, self, { key, isGoal: true, isStaticOnly: true }),
    ])
      if (list) this.lastPlaces.push(list);
  }
}

/** Returns the formula with every parameter other than the agent existentially quantified. */
function closed({ parameters, actor }: LiftedSchema, formula: LiftedFormula): LiftedFormula {
  return exists(
    parameters.filter((each) => each !== actor && freeIn(formula).includes(each)),
    formula,
  );
}

/**
 * Compiles the list of places where a formula holds, once for all runs. If `isStaticOnly`, changeable conjuncts count
 * as true.
 */
function placesCode(
  machine: Machine,
  role: AgentRole,
  formula: () => LiftedFormula,
  self: LiftedVariable,
  { key, isGoal, isStaticOnly }: { key: string; isGoal: boolean; isStaticOnly: boolean },
): Bindings | undefined {
  return machine.compiled(`places ${role.index} ${isStaticOnly} ${key}`, () => {
    const where = placed(formula(), self, role, isGoal);
    if (!where) return () => undefined;
    const { variables, conjuncts } = opened(where.formula);
    const fixed = junction('and', conjuncts.filter(isStatic));
    // The static answer is kept for all runs, so it must count the agents that are absent now.
    const anybody = new Map(
      variables.filter((each) => freeIn(fixed).includes(each)).map((each) => [each, { kind: each.kind }]),
    );
    const asked = isStaticOnly ? exists([...anybody.values()], substituted(fixed, anybody)) : where.formula;
    return bindingsTemplate(machine.model, [where.place], asked, self);
  });
}
