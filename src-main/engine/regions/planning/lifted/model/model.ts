import type { Condition } from '../../../../pddl/model';
import { CLOCK, TIME_OF_DAY } from '../../../../pddl/model';
import { conjuncts } from '../../../../pddl/walk';
import { agentsOf } from '../../../../project/agents';
import { roundedTime } from '../../../../project/clock';
import { absentAtStart, sparingAbsent } from '../../../../project/presence';
import {
  type Habits,
  type Level,
  type LevelCondition,
  type LevelEffect,
  type Project,
  type Rule,
  SELF,
} from '../../../../project/project';
import { type EffectPart, junction, type LiftedFormula, type LiftedVariable, TRUE } from './formula';
import { denseLimit, type TableLayout } from './layout';
import { type Conjunct, type LiftedSchema, schemasOf } from './schema';
import { ObjectNumbering, type ObjectSet } from './universe';
import { LiftedVocabulary } from './vocabulary';

/** A turn that never comes. Turns stay below it, so that any JavaScript engine stores them as small integers. */
export const NEVER = 2 ** 30 - 1;

export interface Goal {
  /** Its index among the model's goals. The project's goals come first, in their order. */
  index: number;
  text: string;
  self: LiftedVariable;
  hours: [from: number, to: number] | undefined;
  when: LiftedFormula;
  formula: LiftedFormula;
  conjuncts: Conjunct[];
}

export interface LiftedRule {
  index: number;
  rule: Rule;
  when: LiftedFormula;
  effects: EffectPart[];
}

/** A level of a project in numbered objects and formulas, with nothing grounded. It holds no state of a run. */
export class LiftedModel {
  readonly universe: ObjectNumbering;
  readonly vocabulary: LiftedVocabulary;
  readonly habits: Habits;
  readonly schemas: LiftedSchema[];
  /** A goal that this level cannot state has no agents. */
  readonly goals: Goal[] = [];
  readonly rules: LiftedRule[];
  /** The tables of `(clock)` and `(time-of-day)`, where the project has a clock. */
  readonly clocks: TableLayout[];
  /** The objects that are absent at the start, because they wait in a pool, travel or have yet to be created. */
  readonly absentAtStart: number[];
  readonly travellers: ObjectSet;
  private readonly extraGoals = new Map<string, Goal>();

  constructor(
    readonly project: Project,
    readonly level: Level,
  ) {
    const { life, settings } = project;
    const universe = new ObjectNumbering(level, agentsOf(project), project.lateObjects);
    const clockNames = settings.clock ? [CLOCK, TIME_OF_DAY] : [];
    const ruleEffects = life.rules.flatMap(({ effect }) => this.partsOf(effect));
    const changing = [...clockNames, ...Object.keys(settings.lifetimes), ...settings.supplied];
    const mostDenseCells = denseLimit(universe.names.length, life.travellers.names.length);
    const vocabulary = new LiftedVocabulary(universe, level, ruleEffects, changing, mostDenseCells);
    this.universe = universe;
    this.vocabulary = vocabulary;
    this.clocks = clockNames.flatMap((name) => vocabulary.find(name, true) ?? []);
    for (const [name, seconds] of Object.entries(settings.lifetimes)) {
      const layout = vocabulary.find(name, false);
      if (layout) layout.lifetime = Math.max(1, this.turnAt(seconds));
    }
    this.habits = life.habits[level.number - 1];
    this.schemas = schemasOf(this.habits, level, vocabulary);
    const numbersOf = (names: readonly string[]): number[] =>
      names.map((name) => universe.numberOf(name)).filter((object) => object >= 0);
    for (const { agents, goal, when, hours } of life.goals) {
      const isStated = [goal, when].every((each) => !each || this.canState(each));
      this.addGoal(universe.kindOf(isStated ? numbersOf(agents) : []), goal, when, hours);
    }
    const isAgent = (name: string): boolean => universe.agents.has[universe.numberOf(name)] === 1;
    this.rules = life.rules.map((rule, index) => ({
      index,
      rule,
      when: rule.when ? this.stated(rule.when) : TRUE,
      effects: this.effectOf({ ...rule.effect, parts: rule.effect.parts.map((part) => sparingAbsent(part, isAgent)) }),
    }));
    this.travellers = universe.kindOf(numbersOf(life.travellers.names));
    this.absentAtStart = numbersOf(absentAtStart(project));
  }

  /** The first turn that starts at or after a world time. */
  turnAt(time: number): number {
    return Math.min(NEVER, Math.ceil(roundedTime(time / this.level.turnSeconds))) | 0;
  }

  timeAt(turn: number): number {
    return roundedTime(turn * this.level.turnSeconds);
  }

  effectOf(effect: LevelEffect): EffectPart[] {
    return this.vocabulary.effect(this.partsOf(effect), new Map());
  }

  /** Returns the goal for a condition that is not among the project's goals. Any agent can be given it. */
  extraGoal(condition: LevelCondition): Goal {
    const goal = this.extraGoals.get(condition.text) ?? this.addGoal(this.universe.agents, condition);
    this.extraGoals.set(condition.text, goal);
    return goal;
  }

  private addGoal(agents: ObjectSet, goal: LevelCondition, when?: LevelCondition, hours?: Goal['hours']): Goal {
    const self = { kind: agents };
    const scope = new Map([[SELF, self]]);
    const parts = conjuncts(this.conditionOf(goal)).map((written) => ({
      written,
      formula: this.vocabulary.formula(written, scope),
    }));
    const formula = junction(
      'and',
      parts.map((part) => part.formula),
    );
    const occasion = when ? this.vocabulary.formula(this.conditionOf(when), scope) : TRUE;
    const added = { index: this.goals.length, text: goal.text, self, hours, when: occasion, formula, conjuncts: parts };
    this.goals.push(added);
    return added;
  }

  private stated(condition: LevelCondition): LiftedFormula {
    return this.vocabulary.formula(this.conditionOf(condition), new Map());
  }

  /** Returns a condition's PDDL. It is always false if the level cannot state the condition. */
  private conditionOf(condition: LevelCondition): Condition {
    if (!this.canState(condition)) return { kind: 'or', parts: [] };
    return condition.byLevel?.[this.level.number - 1] ?? condition.condition;
  }

  private canState({ levels }: LevelCondition): boolean {
    return levels.includes(this.level.number);
  }

  private partsOf({ parts }: LevelEffect): LevelEffect['parts'] {
    return parts.filter(({ levels }) => levels.includes(this.level.number));
  }
}

const models = new WeakMap<Level, LiftedModel>();

/** Returns the model of a level. All runs of one project share it. */
export function modelOf(project: Project, level = project.levels[project.levels.length - 1]): LiftedModel {
  const known = models.get(level);
  const model = known?.project === project ? known : new LiftedModel(project, level);
  models.set(level, model);
  return model;
}
