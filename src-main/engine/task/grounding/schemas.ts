import type { Action, Assignment, DerivedRule, Effect } from '../../pddl/model';
import { type GroundingContext, NO_SCOPE, type SlotScope } from './context';
import {
  conjunctsOf,
  patternsOf,
  type Quantity,
  type SlotFormula,
  type SlotPattern,
  type SlotVariable,
} from './formula';
import { Relation } from './relation';

/** Something with variables whose reachable bindings grounding finds: an action, a nested effect or a rule. */
export interface GroundingSchema {
  /** Its name in messages, such as `the action move`. */
  title: string;
  variables: SlotVariable[];
  slots: number[];
  conditions: SlotFormula[];
  adds: SlotPattern[];
  deletes: SlotPattern[];
  /** The numbers that it updates. */
  writes: SlotPattern[];
  /** The bindings found. */
  instances: Relation;
  /** For a nested effect, its action, whose variables come first. */
  owner: GroundingSchema | undefined;
}

export interface Update {
  kind: 'update';
  assignment: Assignment;
  target: SlotPattern;
  value: Quantity;
}

/** The numeric part of an effect. It keeps its nesting, since the order of updates matters. */
export type NumericEffect =
  Update | { kind: 'nested'; variables: SlotVariable[]; condition: SlotFormula | undefined; parts: NumericEffect[] };

export interface ActionSchema extends GroundingSchema {
  /** One for each `when` and `forall`. */
  nested: GroundingSchema[];
  numeric: NumericEffect[];
}

export function actionSchema(universe: GroundingContext, action: Action): ActionSchema {
  const { variables, scope } = universe.declare(action.parameters, NO_SCOPE);
  const conditions = conjunctsOf(universe.formula(action.precondition, scope));
  const schema: ActionSchema = {
    ...emptySchema(`the action ${action.name}`, action.name, variables, conditions),
    nested: [],
    numeric: [],
  };
  const nest = (outer: GroundingSchema, more: SlotVariable[], condition: SlotFormula | undefined): GroundingSchema => {
    const inherited = outer === schema ? [] : outer.conditions;
    const all = condition ? [...inherited, ...conjunctsOf(condition)] : inherited;
    const inner = emptySchema(schema.title, action.name, [...outer.variables, ...more], all);
    inner.owner = schema;
    schema.nested.push(inner);
    return inner;
  };
  const read = (effect: Effect, into: GroundingSchema, names: SlotScope): NumericEffect[] => {
    if (effect.kind === 'and') return effect.parts.flatMap((part) => read(part, into, names));
    if (effect.kind === 'numeric') {
      const target = written(universe.fluent(effect.fluent, names));
      into.writes.push(target);
      return [{ kind: 'update', assignment: effect.assignment, target, value: universe.quantity(effect.value, names) }];
    }
    if ('atom' in effect) {
      (effect.kind === 'add' ? into.adds : into.deletes).push(written(universe.atom(effect.atom, names)));
      return [];
    }
    const inner = universe.declare(effect.kind === 'forall' ? effect.variables : [], names);
    const condition = effect.kind === 'when' ? universe.formula(effect.condition, names) : undefined;
    const parts = read(effect.effect, nest(into, inner.variables, condition), inner.scope);
    return parts.length === 0 ? [] : [{ kind: 'nested', variables: inner.variables, condition, parts }];
  };
  schema.numeric = read(action.effect, schema, scope);
  schema.nested = schema.nested.filter(({ adds, deletes, writes }) => adds.length + deletes.length + writes.length > 0);
  return schema;
}

/** Makes the schema of a rule. Its only add is the rule's head. */
export function ruleSchema(universe: GroundingContext, rule: DerivedRule): GroundingSchema {
  const { variables, scope } = universe.declare(rule.parameters, NO_SCOPE);
  const conditions = conjunctsOf(universe.formula(rule.body, scope));
  const schema = emptySchema(`the derived predicate ${rule.name}`, rule.name, variables, conditions);
  const terms = rule.parameters.map((parameter) => parameter.name);
  schema.adds.push(written(universe.atom({ name: rule.name, terms }, scope)));
  return schema;
}

/** Orders rules so that a predicate is complete before a rule reads its negation. */
export function stratify(rules: readonly GroundingSchema[]): GroundingSchema[][] {
  const levels = new Map(rules.map((rule) => [rule.adds[0].relation, 0]));
  const levelOf = (rule: GroundingSchema): number => levels.get(rule.adds[0].relation) ?? 0;
  const reads = rules.map((rule) => rule.conditions.flatMap(patternsOf).filter(({ relation }) => levels.has(relation)));
  for (let changed = true; changed; ) {
    changed = false;
    rules.forEach((rule, index) => {
      for (const { relation, negated } of reads[index]) {
        const needed = (levels.get(relation) ?? 0) + (negated ? 1 : 0);
        if (needed <= levelOf(rule)) continue;
        if (needed > levels.size) throw new Error(`${rule.title} depends on its own negation`);
        levels.set(rule.adds[0].relation, needed);
        changed = true;
      }
    });
  }
  const strata: GroundingSchema[][] = Array.from({ length: levels.size + 1 }, () => []);
  for (const rule of rules) strata[levelOf(rule)].push(rule);
  return strata.filter((stratum) => stratum.length > 0);
}

/** The updates and the conditions that guard them, wherever they are nested. */
export function numericParts(effects: readonly NumericEffect[]): NumericEffect[] {
  return effects.flatMap((effect) => (effect.kind === 'update' ? [effect] : [effect, ...numericParts(effect.parts)]));
}

function emptySchema(
  title: string,
  name: string,
  variables: SlotVariable[],
  conditions: SlotFormula[],
): GroundingSchema {
  const slots = variables.map((variable) => variable.slot);
  const instances = new Relation(name, slots.length);
  return { title, variables, slots, conditions, adds: [], deletes: [], writes: [], instances, owner: undefined };
}

function written(pattern: SlotPattern): SlotPattern {
  pattern.relation.isStatic = false;
  return pattern;
}
