import { LimitError, UNWATCHED } from '../../base/job';
import {
  type Action,
  type Call,
  type Condition,
  callText,
  type DerivedRule,
  type Domain,
  type Effect,
  type Expression,
  type FluentValue,
  type Metric,
  type Problem,
  TOTAL_COST,
  type TypedName,
} from '../model';
import { stratify } from '../strata';
import { type Binding, bindParameters, substituteCall, substituteCondition, substituteEffect } from '../substitute';
import { TypeHierarchy } from '../type-hierarchy';
import { literalsOf, type SimpleEffect } from '../walk';
import { evaluate, updated } from './arithmetic';
import { FactSet, NamedState } from './named-state';
import { Solver } from './solver';

export type ApplyResult =
  /** `cost` is how much worse the step makes the metric. `effects` are the ground effects that took place. */
  | { applicable: true; state: NamedState; cost: number; effects: SimpleEffect[] }
  | { applicable: false; reason: 'precondition'; unmet: Condition[] }
  /** A ground numeric effect has an undefined value or divides by zero. */
  | { applicable: false; reason: 'undefined-number'; effect: Effect };

/** The most facts of one derived predicate, and the most choices of objects for one list of variables. */
export const MAX_INSTANCES = 1_000_000;

const UNBOUND: Binding = new Map();
const ALWAYS: Condition = { kind: 'and', parts: [] };
const COST = callText({ name: TOTAL_COST, terms: [] });

interface Stratum {
  rules: DerivedRule[];
  heads: Set<string>;
  isRecursive: boolean;
}

function stratumOf(rules: DerivedRule[]): Stratum {
  const heads = new Set(rules.map((rule) => rule.name));
  const isRecursive = rules.some((rule) => literalsOf(rule.body).some(({ atom }) => heads.has(atom.name)));
  return { rules, heads, isRecursive };
}

/**
 * Runs the model as it is written, on states of named facts. It shares no code with the grounding,
 * so each checks the other.
 */
export class Interpreter {
  private readonly solver: Solver;
  private readonly strata: Stratum[];
  private readonly actions: Map<string, Action>;
  private readonly metric: Metric | undefined;

  constructor(
    domain: Pick<Domain, 'types' | 'constants' | 'rules' | 'actions'>,
    problem: Pick<Problem, 'objects' | 'metric'>,
    job = UNWATCHED,
  ) {
    this.solver = new Solver(new TypeHierarchy(domain), [...domain.constants, ...problem.objects], job);
    this.strata = stratify(domain.rules).strata.map(stratumOf);
    this.actions = new Map(domain.actions.map((action) => [action.name, action]));
    this.metric = problem.metric;
  }

  /** Makes a state from basic facts and numbers, and derives the rest. Pass the problem to get its initial state. */
  state({ facts, values }: { facts: Iterable<Call>; values: readonly FluentValue[] }): NamedState {
    const relations = new Map<string, FactSet>();
    for (const fact of facts) {
      const relation = relations.get(fact.name) ?? new FactSet();
      relations.set(fact.name, relation);
      relation.add(fact);
    }
    const numbers = new Map(values.map((number) => [callText(number.fluent), number]));
    const totalCost = numbers.get(COST)?.value ?? 0;
    numbers.delete(COST);
    return this.derive(new NamedState(relations, numbers, totalCost, 0), relations);
  }

  holds(state: NamedState, condition: Condition, binding = UNBOUND): boolean {
    return this.solver.holds(state, condition, binding);
  }

  value(state: NamedState, expression: Expression, binding = UNBOUND): number | undefined {
    const value = evaluate(state, expression, binding);
    return Number.isNaN(value) ? undefined : value;
  }

  /** Lists each way to extend `outer` to `variables` that gives the condition this `outcome`, without repeats. */
  bindings(
    state: NamedState,
    variables: readonly TypedName[],
    condition: Condition,
    outer = UNBOUND,
    outcome = true,
  ): Binding[] {
    const found = new Map<string, Binding>();
    const visit = (binding: Binding): boolean => {
      const objects = variables.map(({ name }) => binding.get(name) as string);
      const key = objects.join(' ');
      if (!found.has(key)) found.set(key, new Map([...outer, ...bindParameters(variables, objects)]));
      if (found.size > MAX_INSTANCES) throw tooMany(variables.map(({ name }) => name).join(' '));
      return false;
    };
    this.solver.solve(state, variables, condition, outer, visit, outcome);
    return [...found.values()];
  }

  /**
   * Lists the parts of a condition that fail. It looks inside `and`, `forall` and `imply`, and puts objects in place of
   * variables.
   */
  unmetConditions(state: NamedState, condition: Condition, binding = UNBOUND): Condition[] {
    if (this.holds(state, condition, binding)) return [];
    switch (condition.kind) {
      case 'and':
        return condition.parts.flatMap((part) => this.unmetConditions(state, part, binding));
      case 'imply':
        return this.unmetConditions(state, condition.conclusion, binding);
      case 'forall':
        return this.bindings(state, condition.variables, condition.condition, binding, false).flatMap((inner) =>
          this.unmetConditions(state, condition.condition, inner),
        );
      default:
        return [substituteCondition(condition, binding)];
    }
  }

  applicableActions(state: NamedState): Call[] {
    return [...this.actions.values()].flatMap(({ name, parameters, precondition, effect }) =>
      this.bindings(state, parameters, precondition)
        .filter((binding) => updates(state, this.firing(state, effect, binding)) instanceof Map)
        .map((binding) => substituteCall({ name, terms: parameters.map((parameter) => parameter.name) }, binding)),
    );
  }

  /** Applies a call, or says why it cannot run. `call` must name an action, with objects that fit its parameters. */
  apply(state: NamedState, call: Call): ApplyResult {
    const action = this.actions.get(call.name);
    if (!action) throw new Error(`the domain has no action "${call.name}"`);
    const binding = bindParameters(action.parameters, call.terms);
    const unmet = this.unmetConditions(state, action.precondition, binding);
    if (unmet.length > 0) return { applicable: false, reason: 'precondition', unmet };

    const effects = this.firing(state, action.effect, binding);
    const changed = updates(state, effects);
    if (!(changed instanceof Map)) return { applicable: false, reason: 'undefined-number', effect: changed };
    const totalCost = changed.get(COST)?.value ?? state.totalCost;
    changed.delete(COST);
    const numbers = changed.size > 0 ? new Map([...state.numbers, ...changed]) : state.numbers;
    const relations = changedRelations(state, effects);
    const next = this.derive(new NamedState(relations, numbers, totalCost, state.steps + 1), relations);
    const rise = (this.metricValue(next) ?? 0) - (this.metricValue(state) ?? 0);
    return { applicable: true, state: next, cost: this.metric?.direction === 'maximize' ? 0 - rise : rise, effects };
  }

  /** Returns the metric's value, if it has one. Without a metric this is the number of steps. */
  metricValue(state: NamedState): number | undefined {
    return this.metric ? this.value(state, this.metric.expression) : state.steps;
  }

  /**
   * Lists the ground effects whose conditions hold, in the order written. A `forall` takes its objects in the order
   * declared.
   */
  private firing(state: NamedState, effect: Effect, binding: Binding): SimpleEffect[] {
    switch (effect.kind) {
      case 'and':
        return effect.parts.flatMap((part) => this.firing(state, part, binding));
      case 'when':
        return this.holds(state, effect.condition, binding) ? this.firing(state, effect.effect, binding) : [];
      case 'forall':
        return this.bindings(state, effect.variables, ALWAYS, binding).flatMap((inner) =>
          this.firing(state, effect.effect, inner),
        );
      default:
        return [substituteEffect(effect, binding) as SimpleEffect];
    }
  }

  /** Fills in the derived facts of a new state, whose `relations` these are. */
  private derive(state: NamedState, relations: Map<string, FactSet>): NamedState {
    for (const { rules, heads, isRecursive } of this.strata) {
      for (const head of heads) relations.set(head, new FactSet());
      let grew: boolean;
      do {
        grew = false;
        for (const { name, parameters, body } of rules) {
          const head = { name, terms: parameters.map((parameter) => parameter.name) };
          this.solver.solve(state, parameters, body, UNBOUND, (binding) => {
            if (relations.get(name)?.add(substituteCall(head, binding))) grew = true;
            if ((relations.get(name)?.size ?? 0) > MAX_INSTANCES) throw tooMany(`the derived predicate ${name}`);
            return false;
          });
        }
      } while (grew && isRecursive);
    }
    return state;
  }
}

function tooMany(what: string): LimitError {
  return new LimitError('size', `there are over ${MAX_INSTANCES.toLocaleString('en-US')} instances of ${what}`);
}

/** Returns the numbers that change, or the first effect that has no value. */
function updates(state: NamedState, effects: SimpleEffect[]): Map<string, FluentValue> | Effect {
  const numbers = new Map<string, FluentValue>();
  for (const effect of effects) {
    if (effect.kind !== 'numeric') continue;
    const { fluent } = effect;
    const old = numbers.get(callText(fluent))?.value ?? state.value(fluent) ?? Number.NaN;
    const value = updated(effect.assignment, old, evaluate(state, effect.value, UNBOUND));
    if (Number.isNaN(value)) return effect;
    numbers.set(callText(fluent), { fluent, value });
  }
  return numbers;
}

/** Deletes come first, so that an add beats a delete. */
function changedRelations(state: NamedState, effects: SimpleEffect[]): Map<string, FactSet> {
  const changed = new Map<string, FactSet>();
  for (const kind of ['delete', 'add'] as const) {
    for (const effect of effects) {
      if (effect.kind !== kind) continue;
      const { name } = effect.atom;
      const relation = changed.get(name) ?? new FactSet(state.relations.get(name));
      changed.set(name, relation);
      relation[kind](effect.atom);
    }
  }
  return new Map([...state.relations, ...changed]);
}
