import { CLOCK, callText, TIME_OF_DAY } from '../../../../pddl/model';
import { type Binding, bindingsOf, bindParameters, substituteCall } from '../../../../pddl/substitute';
import { isWithinHours, timeOfDay } from '../../../../project/clock';
import { absenceOf } from '../../../../project/presence';
import type { Habits, LevelCondition, LevelEffect, Project, TimedCondition } from '../../../../project/project';
import { readNumber, writeNumber } from '../../../../task/numbers';
import type { ConditionalEffect, GroundAction, GroundEffect, GroundUpdate, State } from '../../../../task/task';
import { deriveFacts } from '../../../../task/transition';
import {
  conjunctsOf,
  FormulaGrounder,
  formulaHolds,
  type GroundFormula,
  impliedBy,
  junction,
  readByFormula,
} from './formula';
import type { GroundLevel } from './ground-level';

const UNBOUND: Binding = new Map();

/** One add, delete or update of an effect, with the condition under which it happens. */
interface GroundPart extends GroundEffect {
  condition: GroundFormula;
  /** The agents that must be present for it to happen, among those that may be absent. */
  agents: string[];
}

/**
 * The settings of alibi.json that govern behaviour (clock, weights, durations, conditions, effects), grounded for one
 * level.
 */
export class LevelLife {
  /** True if an action or a `never` condition reads the clock. */
  readonly readsClock: boolean;
  /** Whether any action lasts longer than a turn. */
  readonly hasLongActions: boolean;
  readonly habits: Habits;
  private readonly grounder: FormulaGrounder;
  private readonly formulas = new WeakMap<LevelCondition, Map<string, GroundFormula>>();
  private readonly effects = new WeakMap<LevelEffect, GroundPart[]>();
  private readonly clockIndices: number[];
  private madeWeights: Float64Array | undefined;

  constructor(
    readonly level: GroundLevel,
    readonly project: Project,
  ) {
    const { clock } = project.settings;
    this.grounder = new FormulaGrounder(level);
    this.habits = project.life.habits[level.number - 1];
    this.hasLongActions = [...this.habits.durations.values()].some((seconds) => seconds > level.level.turnSeconds);
    this.clockIndices = clock ? [CLOCK, TIME_OF_DAY].flatMap((name) => level.numberIndex.get(`(${name})`) ?? []) : [];
    const variables = this.clockIndices.map((index) => level.task.facts.length + index);
    const isClock = (variable: number): boolean => variables.includes(variable);
    this.readsClock =
      variables.length > 0 &&
      (variables.some((variable) => level.ledger.isTouched(variable)) ||
        project.never.some((condition) => [...readByFormula(level, this.formula(condition))].some(isClock)));
  }

  /** The weight of each action, or NaN if its weight depends on the state. */
  get weights(): Float64Array {
    this.madeWeights ??= Float64Array.from(this.level.task.actions, ({ name }) => {
      const first = this.habits.weights.get(name)?.at(0);
      return first?.when ? Number.NaN : (first?.weight ?? 1);
    });
    return this.madeWeights;
  }

  canState({ levels }: LevelCondition): boolean {
    return levels.includes(this.level.number);
  }

  /** Grounds a condition. The result is `false` if the level cannot state the condition. */
  formula(condition: LevelCondition, binding = UNBOUND): GroundFormula {
    if (!this.canState(condition)) return false;
    const byBinding = this.formulas.get(condition) ?? new Map<string, GroundFormula>();
    this.formulas.set(condition, byBinding);
    const key = [...binding.values()].join(' ');
    const stated = condition.byLevel?.[this.level.number - 1] ?? condition.condition;
    const formula = byBinding.get(key) ?? this.grounder.condition(stated, binding);
    byBinding.set(key, formula);
    return formula;
  }

  holds(state: State, condition: LevelCondition, binding = UNBOUND): boolean {
    return formulaHolds(this.level, state, this.formula(condition, binding));
  }

  applies({ hours, when }: TimedCondition, state: State, time: number, binding = UNBOUND): boolean {
    if (hours && !isWithinHours(hours, timeOfDay(time, this.project.settings.clock))) return false;
    return !when || this.holds(state, when, binding);
  }

  /** Returns the effect that sets the clock to a time, or `undefined` if the project has no clock. */
  tickTo(time: number): GroundEffect | undefined {
    if (this.clockIndices.length === 0) return undefined;
    const values = [time, timeOfDay(time, this.project.settings.clock)];
    const updates = this.clockIndices.map(
      (index, position): GroundUpdate => ({
        assignment: 'assign',
        index,
        value: { kind: 'constant', value: values[position] },
      }),
    );
    return { adds: [], deletes: [], updates };
  }

  atTime(state: State, time: number): State {
    const isSet = this.clockIndices.length === 0 || readNumber(this.level.task, state, this.clockIndices[0]) === time;
    return isSet ? state : this.setTime(state.slice(), time);
  }

  /** Like `atTime`, but changes the state itself. */
  setTime(state: State, time: number): State {
    const { clockIndices, level } = this;
    if (clockIndices.length === 0) return state;
    writeNumber(level.task, state, clockIndices[0], time);
    if (clockIndices.length > 1)
      writeNumber(level.task, state, clockIndices[1], timeOfDay(time, this.project.settings.clock));
    deriveFacts(level.task, state);
    return state;
  }

  /** Returns what the parts of an effect that this level can state do in `state`. */
  effectOf(effect: LevelEffect, state: State): GroundEffect {
    return this.joined(effect, (part) => formulaHolds(this.level, state, this.conditionOf(part)));
  }

  /** Returns what an effect does in every state in which these agents are absent and all others are present. */
  sureEffectOf(effect: LevelEffect, absent: ReadonlySet<string>): GroundEffect {
    return this.joined(
      effect,
      ({ condition, agents }) => condition === true && !agents.some((each) => absent.has(each)),
    );
  }

  /** Writes an effect as the conditional effects of an action. Returns `undefined` if a condition has an `or`. */
  conditionalEffectsOf(effect: LevelEffect): ConditionalEffect[] | undefined {
    const parts = this.groundParts(effect);
    const isOr = (part: GroundFormula): boolean => typeof part !== 'boolean' && part.kind === 'or';
    if (parts.some(({ condition }) => conjunctsOf(condition).some(isOr))) return undefined;
    return parts.map((part) => ({ ...part, condition: impliedBy(part.condition) }));
  }

  /**
   * Returns the condition under which an effect changes something. An increase or the like always counts as a change.
   */
  whereChanging(effect: LevelEffect): GroundFormula {
    const cases = this.groundParts(effect).map((part) => {
      const { adds, deletes, updates } = part;
      const changes: GroundFormula[] = [
        ...adds.map((fact): GroundFormula => ({ kind: 'fact', fact, value: false })),
        ...deletes.map((fact): GroundFormula => ({ kind: 'fact', fact, value: true })),
        ...updates.map(
          ({ assignment, index, value }): GroundFormula =>
            assignment !== 'assign' || {
              kind: 'comparison',
              comparison: {
                comparator: '=',
                left: { kind: 'variable', index },
                right: value,
                negated: true,
                holdsIfUndefined: true,
              },
            },
        ),
      ];
      return junction('and', [this.conditionOf(part), junction('or', changes)]);
    });
    return junction('or', cases);
  }

  weightOf(action: GroundAction, state: State): number {
    return this.habits.weights.get(action.name)?.[this.weightEntryOf(action, state)]?.weight ?? 1;
  }

  /** Returns the index of the first of the action's weight entries that applies, or -1. */
  weightEntryOf(action: GroundAction, state: State): number {
    const binding = (): Binding => bindParameters(this.level.declarationOf(action)?.parameters ?? [], action.terms);
    return (
      this.habits.weights.get(action.name)?.findIndex(({ when }) => !when || this.holds(state, when, binding())) ?? -1
    );
  }

  /** Returns the world seconds for which the action keeps its agent busy. This is at least one turn. */
  durationOf({ name }: GroundAction): number {
    return Math.max(this.habits.durations.get(name) ?? 0, this.level.level.turnSeconds);
  }

  private joined(effect: LevelEffect, happens: (part: GroundPart) => boolean): GroundEffect {
    const parts = this.effects.get(effect) ?? this.groundParts(effect);
    this.effects.set(effect, parts);
    const joined = { adds: [] as number[], deletes: [] as number[], updates: [] as GroundUpdate[] };
    for (const part of parts) {
      if (!happens(part)) continue;
      for (const fact of part.adds) joined.adds.push(fact);
      for (const fact of part.deletes) joined.deletes.push(fact);
      for (const update of part.updates) joined.updates.push(update);
    }
    return joined;
  }

  private conditionOf({ condition, agents }: GroundPart): GroundFormula {
    if (agents.length === 0) return condition;
    return junction('and', [
      condition,
      ...agents.map((agent) => this.grounder.fact(callText(absenceOf(agent)), false)),
    ]);
  }

  private groundParts({ parts, isRule }: LevelEffect): GroundPart[] {
    const { level, grounder } = this;
    return parts
      .filter(({ levels }) => levels.includes(level.number))
      .flatMap(({ variables, conditions, effect }) =>
        Array.from(bindingsOf(level, variables, UNBOUND), (binding): GroundPart => {
          const condition = junction(
            'and',
            conditions.map((each) => grounder.condition(each, binding)),
          );
          const call = substituteCall(effect.kind === 'numeric' ? effect.fluent : effect.atom, binding);
          const index = (effect.kind === 'numeric' ? level.numberIndex : level.factIndex).get(callText(call));
          const agents = [...binding.values(), ...(isRule ? call.terms : [])].filter((name) =>
            level.absences.has(name),
          );
          const part: GroundPart = { condition, agents, adds: [], deletes: [], updates: [] };
          if (index === undefined) return part;
          if (effect.kind !== 'numeric') part[effect.kind === 'add' ? 'adds' : 'deletes'] = [index];
          else
            part.updates = [
              { assignment: effect.assignment, index, value: grounder.expression(effect.value, binding) },
            ];
          return part;
        }),
      )
      .filter(({ condition }) => condition !== false);
  }
}
