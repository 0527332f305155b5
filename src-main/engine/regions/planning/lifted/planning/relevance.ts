/** Works out which of a role's actions can matter to some goals, from their text alone. */

import { isWithinHours } from '../../../../project/clock';
import { directionOf, mayMeet, type Need, needsOf, partNeeds } from '../model/access';
import {
  type EffectPart,
  exists,
  junction,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
  TRUE,
} from '../model/formula';
import type { Goal } from '../model/model';
import { type AgentRole, ofRole } from '../model/roles';
import type { LiftedSchema } from '../model/schema';

export interface RelevantAction {
  schema: LiftedSchema;
  /** For each conjunct of its precondition, the relevant actions that can make it true. */
  helpers: number[][];
  /** The actions that are needed if this one is: those helpers, and those that can decide its conditional effects. */
  needs: Int32Array;
  /**
   * A flat list of pairs: the index of an earlier goal that this action can undo, and an action that helps that goal.
   */
  repairs: Int32Array;
  /** A condition on its parameters under which it brings about something that is needed. */
  isUseful: LiftedFormula;
  /** Like `isUseful`, but raising a number beyond what any condition asks for does not count. */
  isWanting: LiftedFormula;
  /** Keys of the two conditions. Equal conditions have equal keys. */
  usefulKey: string;
  wantingKey: string;
  /** True if the action is a move that the agent's routes consist of. */
  isRouted: boolean;
  /** True for such a move if one of its side effects is needed too. */
  hasNeededTraces: boolean;
  /** True for any other action if it can make a move's condition false, as sitting down does. */
  hindersMoves: boolean;
}

export interface GoalRelevance {
  actions: RelevantAction[];
  /** For each conjunct of the goal, the actions that can make it true. */
  helpers: number[][];
  /** For each table of numbers, a value above which no condition can tell two values apart, if there is one. */
  saturations: Map<number, number>;
}

const SATURATION_MARGIN = 3;

function helps(part: EffectPart, need: Need): boolean {
  return directionOf(part) * need.direction >= 0 && mayMeet(part, need);
}

function harms(part: EffectPart, need: Need): boolean {
  return directionOf(part) * need.direction <= 0 && mayMeet(part, need);
}

function needsIn(formula: LiftedFormula, self: LiftedVariable, role: AgentRole): Need[] {
  return needsOf(formula).map((need) => ofRole(need, self, role));
}

const undoers = new WeakMap<AgentRole, Map<Goal, Set<LiftedSchema>>>();
const relevances = new WeakMap<AgentRole, Map<Goal, GoalRelevance>>();

/** Whether an action can make a goal of its agent false. */
export function canUndo(schema: LiftedSchema, goal: Goal, role: AgentRole): boolean {
  const known = undoers.get(role) ?? new Map<Goal, Set<LiftedSchema>>();
  if (!known.has(goal)) {
    const needs = needsIn(goal.formula, goal.self, role);
    const undoes = (part: EffectPart): boolean => needs.some((need) => harms(part, need));
    const found = role.schemas.filter(({ effects, actor }) =>
      effects.some((part) => undoes(ofRole(part, actor, role))),
    );
    undoers.set(role, known.set(goal, new Set(found)));
  }
  return known.get(goal)?.has(schema) ?? false;
}

/** Works out which actions are relevant to a goal of the role, or to a priority goal. */
export function relevanceOf(role: AgentRole, goal: Goal): GoalRelevance {
  const known = relevances.get(role) ?? new Map<Goal, GoalRelevance>();
  const earlier = role.goals.slice(0, Math.max(0, role.goals.indexOf(goal))).filter((each) => shareHours(each, goal));
  const relevance = known.get(goal) ?? findRelevance(role, [...earlier, goal]);
  relevances.set(role, known.set(goal, relevance));
  return relevance;
}

function shareHours({ hours: first }: Goal, { hours: second }: Goal): boolean {
  return !first || !second || isWithinHours(first, second[0] % 24) || isWithinHours(second, first[0] % 24);
}

/** The last of `goals` is the one to reach. The others may have to be kept true. */
function findRelevance(role: AgentRole, goals: readonly Goal[]): GoalRelevance {
  const effects = new Map(
    role.schemas.map((each) => [each, each.effects.map((part) => ofRole(part, each.actor, role))]),
  );
  const canHelp = (schema: LiftedSchema, wanted: readonly Need[]): boolean =>
    effects.get(schema)?.some((part) => wanted.some((need) => helps(part, need))) ?? false;
  const effectNeeds = (schema: LiftedSchema): Need[] =>
    schema.effects.flatMap((part) => partNeeds(part, 0)).map((need) => ofRole(need, schema.actor, role));
  const goalNeeds = goals.map(({ formula, self }) => needsIn(formula, self, role));
  const pending = new Set(goals.keys());
  const needs: Need[] = [];
  const needsOfDeeds: Need[] = [];
  const schemas: LiftedSchema[] = [];
  const want = (goal: number): void => {
    if (!pending.delete(goal)) return;
    needs.push(...goalNeeds[goal]);
    needsOfDeeds.push(...goalNeeds[goal]);
  };
  want(goals.length - 1);
  for (let count = -1; count < schemas.length; ) {
    count = schemas.length;
    for (const schema of role.schemas) {
      if (schemas.includes(schema) || !canHelp(schema, needs)) continue;
      schemas.push(schema);
      const own = [...needsIn(schema.precondition, schema.actor, role), ...effectNeeds(schema)];
      needs.push(...own);
      if (!role.moves.includes(schema)) needsOfDeeds.push(...own);
      for (const goal of pending) if (canUndo(schema, goals[goal], role)) want(goal);
    }
  }
  schemas.sort((first, second) => first.index - second.index);
  const helpersOf = (wanted: readonly Need[]): number[] =>
    [...schemas.keys()].filter((at) => canHelp(schemas[at], wanted));
  const goalHelpers = goals.map(({ conjuncts, self }) =>
    conjuncts.map(({ formula }) => helpersOf(needsIn(formula, self, role))),
  );
  const needsOfMoves = role.moves.flatMap(({ move, actor }) =>
    (move?.conditions ?? []).flatMap((part) => needsIn(part, actor, role)),
  );

  const actions = schemas.map((schema): RelevantAction => {
    const parts = effects.get(schema) ?? [];
    const isRouted = role.moves.includes(schema);
    const served = parts.map((part) => needs.filter((need) => helps(part, need)));
    const ceilings = served.map((wanted, at) => (wanted.length > 0 ? ceilingOf(parts[at], wanted) : undefined));
    const pins = served.map((wanted, at) => pinsOf(schema, parts[at], wanted, role));
    const keys = served.map((wanted, at) =>
      wanted.length > 0 ? `+${pins[at].map((pin) => (typeof pin === 'object' ? 'self' : pin)).join(' ')}` : '-',
    );
    const useful = (hasCeilings: boolean): LiftedFormula =>
      junction(
        'or',
        schema.effects.flatMap((part, at) =>
          served[at].length > 0 ? changing(part, pins[at], hasCeilings ? ceilings[at] : undefined) : [],
        ),
      );
    const helpers = schema.conjuncts.map(({ formula }) => helpersOf(needsIn(formula, schema.actor, role)));
    const undone = [...goals.keys()].slice(0, -1).filter((at) => canUndo(schema, goals[at], role));
    return {
      schema,
      helpers,
      needs: Int32Array.from(new Set([...helpers.flat(), ...helpersOf(effectNeeds(schema))])),
      repairs: Int32Array.from(
        undone.flatMap((at) => goalHelpers[at].flat().flatMap((helper) => [goals[at].index, helper])),
      ),
      isUseful: useful(false),
      isWanting: useful(true),
      usefulKey: keys.join(),
      wantingKey: keys.map((key, at) => `${key}${ceilings[at] === undefined ? '' : `<${ceilings[at]}`}`).join(),
      isRouted,
      hindersMoves: !isRouted && parts.some((part) => needsOfMoves.some((need) => harms(part, need))),
      hasNeededTraces:
        isRouted &&
        parts.some((part) => part.layout !== role.position?.layout && needsOfDeeds.some((need) => helps(part, need))),
    };
  });
  return {
    actions,
    helpers: goalHelpers[goals.length - 1],
    saturations: saturationsOf([...needs, ...goalNeeds.flat()], schemas),
  };
}

/**
 * Returns, for each table of numbers, the value above which more is of no use. A number that must come down step by
 * step has none. A margin leaves room to spend what is gathered.
 */
function saturationsOf(needs: readonly Need[], schemas: readonly LiftedSchema[]): Map<number, number> {
  const saturations = new Map<number, number>();
  for (const { layout, bound, direction } of needs) {
    const lowers = (part: EffectPart): boolean =>
      part.layout === layout && part.operation !== 'assign' && directionOf(part) <= 0;
    const mustComeDown = direction <= 0 && schemas.some(({ effects }) => effects.some(lowers));
    const saturation =
      bound === undefined || mustComeDown ? Number.POSITIVE_INFINITY : SATURATION_MARGIN * Math.max(Math.abs(bound), 2);
    saturations.set(layout.index, Math.max(saturation, saturations.get(layout.index) ?? 0));
  }
  return saturations;
}

/** For a part that raises a number, returns the most that any of the needs asks for, provided each names a constant. */
function ceilingOf(part: EffectPart, needs: readonly Need[]): number | undefined {
  if (!part.layout.isNumber || directionOf(part) !== 1) return undefined;
  const most = Math.max(...needs.map(({ bound }) => bound ?? Number.POSITIVE_INFINITY));
  return Number.isFinite(most) ? most : undefined;
}

/**
 * For each column where a part might write another object, returns the agent or object that all the needs have there.
 */
function pinsOf(
  { actor }: LiftedSchema,
  { terms }: EffectPart,
  needs: readonly Need[],
  role: AgentRole,
): (LiftedTerm | undefined)[] {
  return terms.map((term, column) => {
    const wanted = needs[0]?.terms[column];
    const isPinned =
      term !== wanted &&
      (wanted === role.self || typeof wanted === 'number') &&
      needs.every((need) => need.terms[column] === wanted);
    return !isPinned ? undefined : wanted === role.self ? actor : wanted;
  });
}

/** Returns the condition under which a part of an effect changes something that is needed. */
function changing(
  { variables, condition, layout, terms, operation }: EffectPart,
  pins: readonly (LiftedTerm | undefined)[],
  ceiling: number | undefined,
): LiftedFormula {
  const matches = pins.flatMap((pin, column): LiftedFormula[] =>
    pin === undefined ? [] : [{ kind: 'same', left: terms[column], right: pin, value: true }],
  );
  let differs = TRUE;
  if (!layout.isNumber) differs = { kind: 'fact', layout, terms, value: operation === 'delete' };
  else if (ceiling !== undefined) {
    const [left, right] = [{ kind: 'number', layout, terms } as const, { kind: 'constant', value: ceiling } as const];
    differs = { kind: 'compare', comparator: '<=', left, right, value: true };
  }
  return exists(variables, junction('and', [...matches, condition, differs]));
}
