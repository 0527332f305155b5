import type { Action, Condition } from '../../../../pddl/model';
import { conjuncts, simpleEffects } from '../../../../pddl/walk';
import { roundedTime } from '../../../../project/clock';
import { moveShapeOf } from '../../../../project/movement';
import type { Habits, Level } from '../../../../project/project';
import { mayBeOf, needsOf, partNeeds, tablesOf } from './access';
import {
  atomsIn,
  conjunctsOf,
  type EffectPart,
  freeIn,
  isStatic,
  junction,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
  TRUE,
} from './formula';
import type { TableLayout } from './layout';
import type { ObjectSet } from './universe';
import type { LiftedVocabulary } from './vocabulary';

/** A move whose map is not given by static facts gets routes only if there are at most this many places. */
const MOST_UNLINKED_PLACES = 64;

/** A conjunct of a precondition or a goal, with its text for messages. */
export interface Conjunct {
  formula: LiftedFormula;
  written: Condition;
}

/** A table that says where movers are, with the mover in one column and its place in the other. */
export interface PositionTable {
  layout: TableLayout;
  moverColumn: number;
}

/** Describes an action as a step by which its agent moves itself. */
export interface MoveAction extends PositionTable {
  /** The indices of the parameters for the place left and the place reached. */
  from: number;
  to: number;
  /** The conjuncts that define the map. They do not depend on who moves or when. */
  links: LiftedFormula[];
  /** The other conjuncts, except the one that says the mover is at `from`. */
  conditions: LiftedFormula[];
  /** The effects other than the change of place. */
  sideEffects: EffectPart[];
  /**
   * True if the conditions are the same for every step of a route: they name no place, and no move changes what they
   * read.
   */
  isUniform: boolean;
}

/**
 * An action whose agent is a fixed parameter. Most actions have one schema. An action whose parameters may or may not
 * be agents has one for each parameter that can be the first agent, and one for the world.
 */
export interface LiftedSchema {
  index: number;
  action: Action;
  parameters: LiftedVariable[];
  /** The index of the agent among the parameters, or -1 if the world acts. */
  actorAt: number;
  /** The agent's variable. If the world acts, this is a variable that nothing mentions. */
  actor: LiftedVariable;
  precondition: LiftedFormula;
  conjuncts: Conjunct[];
  effects: EffectPart[];
  updatesNumbers: boolean;
  /** The changing tables that decide whether it can run and what it does. */
  tablesRead: Int32Array;
  /** The first entry that applies gives the weight. The last one always applies. */
  weights: { when: LiftedFormula; weight: number }[];
  /** The number of turns for which it keeps its agent busy. This is at least 1. */
  turns: number;
  /** Whether it depends on facts about other agents that can change. */
  isSocial: boolean;
  /** Guesses whether a term of the precondition is another agent. Only speed and fairness depend on the answer. */
  isPartner(term: LiftedTerm): boolean;
  move: MoveAction | undefined;
}

export function schemasOf(habits: Habits, level: Level, vocabulary: LiftedVocabulary): LiftedSchema[] {
  const schemas: LiftedSchema[] = [];
  for (const action of level.domain.actions) {
    const variants = actorVariants(action, vocabulary).map((each) => schemaOf(action, each, habits, level, vocabulary));
    const possible = variants.filter(fitsStaticFacts);
    for (const schema of possible.length > 0 ? possible : variants) schemas.push({ ...schema, index: schemas.length });
  }
  const traces = new Set(schemas.flatMap(({ move, effects }) => (move ? effects.map(({ layout }) => layout) : [])));
  for (const { move, actor, parameters } of schemas) {
    if (!move) continue;
    const namesAgents = parameters.some(
      (each, at) => each !== actor && at !== move.from && at !== move.to && mayBeOf(each, vocabulary.universe.agents),
    );
    move.layout.singleValued = 1 - move.moverColumn;
    move.isUniform =
      !namesAgents &&
      move.conditions.every(
        (part) =>
          freeIn(part).every((each) => each === actor) && !needsOf(part).some(({ layout }) => traces.has(layout)),
      );
  }
  return schemas;
}

interface Variant {
  actorAt: number;
  kinds: ObjectSet[];
}

function actorVariants({ parameters, agents }: Action, { universe }: LiftedVocabulary): Variant[] {
  const kinds = parameters.map(({ types }) => universe.kindOfTypes(types));
  const declared = parameters.findIndex(({ name }) => name === agents[0]);
  if (declared >= 0) return [{ actorAt: declared, kinds }];
  const isAgent = (object: number): boolean => universe.agents.has[object] === 1;
  const variants: Variant[] = [];
  for (const [actorAt, kind] of kinds.entries()) {
    if (kind.members.length > 0 && !kind.overlaps(universe.agents)) continue;
    variants.push({ actorAt, kinds: kinds.with(actorAt, kind.where(isAgent)) });
    if (kind.isWithin(universe.agents)) return variants;
    kinds[actorAt] = kind.where((object) => !isAgent(object));
  }
  return [...variants, { actorAt: -1, kinds }];
}

/**
 * Tells whether the static facts allow the schema. In an untyped domain, this shows that a room is never the agent of
 * `walk`.
 */
function fitsStaticFacts({ precondition }: LiftedSchema): boolean {
  return conjunctsOf(precondition).every((part) => {
    if (part.kind !== 'fact' || !part.value || part.layout.isFluent || part.layout.stratum) return true;
    const { layout, terms } = part;
    return layout.initial.cells.some((cell) =>
      terms.every((term, column) => typeof term === 'number' || term.kind.has[layout.objectAt(cell, column)] === 1),
    );
  });
}

function schemaOf(
  action: Action,
  variant: Variant,
  habits: Habits,
  level: Level,
  vocabulary: LiftedVocabulary,
): LiftedSchema {
  const { universe } = vocabulary;
  const parameters = variant.kinds.map((kind) => ({ kind }));
  const scope = new Map(action.parameters.map(({ name }, index) => [name, parameters[index]]));
  const actor = parameters[variant.actorAt] ?? { kind: universe.kindOf([universe.world]) };
  const parts = conjuncts(action.precondition).map((written) => ({
    written,
    formula: vocabulary.formula(written, scope),
  }));
  const precondition = junction(
    'and',
    parts.map(({ formula }) => formula),
  );
  const given = (habits.weights.get(action.name) ?? []).flatMap(({ when, weight }) =>
    !when || when.levels.includes(level.number)
      ? [{ when: when ? vocabulary.formula(when.condition, scope) : TRUE, weight }]
      : [],
  );
  const weights = [...given, { when: TRUE, weight: 1 }];
  weights.length = weights.findIndex(({ when }) => when === TRUE) + 1;
  const seconds = habits.durations.get(action.name) ?? 0;
  const effects = vocabulary.effect(simpleEffects(action.effect), scope);
  const isPartner = (term: LiftedTerm): boolean => term !== actor && seemsAgent(term, precondition, universe.agents);
  const schema: LiftedSchema = {
    index: -1,
    action,
    parameters,
    actorAt: variant.actorAt,
    actor,
    precondition,
    conjuncts: parts,
    effects,
    tablesRead: tablesOf([...needsOf(precondition), ...effects.flatMap((part) => partNeeds(part, 0))]),
    updatesNumbers: effects.some(({ layout }) => layout.isNumber),
    weights,
    turns: Math.min(2 ** 29, Math.max(1, Math.ceil(roundedTime(seconds / level.turnSeconds)))) | 0,
    isSocial: needsOf(precondition).some(({ terms }) => !terms.includes(actor) && terms.some(isPartner)),
    isPartner,
    move: undefined,
  };
  schema.move = moveOf(schema, vocabulary);
  return schema;
}

/** In an untyped domain any variable may be an agent, so this also looks at the facts that hold at the start. */
function seemsAgent(term: LiftedTerm, precondition: LiftedFormula, agents: ObjectSet): boolean {
  const isNeverAgent = ({ layout, terms }: LiftedAtom): boolean => {
    const column = terms.indexOf(term);
    const { cells } = layout.initial;
    return column >= 0 && cells.length > 0 && !cells.some((cell) => agents.has[layout.objectAt(cell, column)] === 1);
  };
  return mayBeOf(term, agents) && !atomsIn(precondition).some(isNeverAgent);
}

function moveOf(
  { action, actor, actorAt, parameters, precondition, effects }: LiftedSchema,
  vocabulary: LiftedVocabulary,
): MoveAction | undefined {
  const shape = moveShapeOf(action);
  const layout = shape && vocabulary.find(shape.predicate, false);
  if (!shape || !layout || shape.mover !== actorAt) return undefined;
  const { from, to, moverArgument: moverColumn } = shape;
  const isPosition = (part: LiftedFormula): boolean =>
    part.kind === 'fact' &&
    part.value &&
    part.layout === layout &&
    part.terms[moverColumn] === actor &&
    part.terms[1 - moverColumn] === parameters[from];
  const others = conjunctsOf(precondition).filter((part) => !isPosition(part));
  const links = others.filter((part) => isStatic(part) && !freeIn(part).includes(actor));
  const conditions = others.filter((part) => !links.includes(part));
  const isLinked = (variable: LiftedVariable): boolean =>
    links.some((part) => part.kind !== 'same' && freeIn(part).includes(variable)) ||
    (variable === parameters[to] &&
      variable.kind.where((place) => vocabulary.universe.lateThings.has[place] === 0).members.length <=
        MOST_UNLINKED_PLACES);
  const open = parameters.filter((_, index) => index !== from && index !== actorAt);
  const sideEffects = effects.filter((part) => part.layout !== layout);
  const readsOwnPlace = [...conditions, ...sideEffects.map(({ condition }) => condition)]
    .flatMap((part) => needsOf(part))
    .some((need) => need.layout === layout && need.terms[moverColumn] === actor);
  if (readsOwnPlace || !open.every(isLinked)) return undefined;
  return { layout, moverColumn, from, to, links, conditions, sideEffects, isUniform: false };
}

/** One action with its objects. The agent's own entry is never read, so several agents can share a step. */
export class ActionStep {
  /** For a move, the place left and the place reached. For any other action, both are -1. */
  readonly from: number;
  readonly to: number;
  /** True if the step is known to change nothing but the mover's place. */
  isQuiet = false;

  constructor(
    readonly schema: LiftedSchema,
    readonly objects: number[],
  ) {
    this.from = schema.move ? objects[schema.move.from] : -1;
    this.to = schema.move ? objects[schema.move.to] : -1;
  }
}
