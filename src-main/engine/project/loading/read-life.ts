import { startOfFile } from '../../pddl/diagnostic';
import type { Domain, Problem, TypedName } from '../../pddl/model';
import { objectIndex } from '../../pddl/object-index';
import { printCondition } from '../../pddl/printing/print';
import { writesOf } from '../../pddl/walk';
import { agentsOf, agentsOfGoal, isTypeOfAgent } from '../agents';
import { hoursOf, isClockFunction, timeAtHour } from '../clock';
import { halfStating, levelCondition, levelEffect, reported, type VariablesAt } from '../embedded-pddl';
import { poolMembers } from '../presence';
import {
  ACTOR,
  type Habits,
  type Level,
  type LevelCondition,
  type LevelEffect,
  type Life,
  type Project,
  type Rule,
  SELF,
  type TimedCondition,
  type Weights,
  WITNESS,
} from '../project';
import type { ProjectSettings } from '../settings/schema';
import type { SettingPath, SettingsFile } from '../settings/settings-file';
import { requireKnown } from './check-settings';

/**
 * Adds the members of the pools to a problem. The problem may also declare a member itself, to give it static facts.
 */
export function withPools(problem: Problem, domain: Domain, { pools }: ProjectSettings): Problem {
  const declared = new Set([...domain.constants, ...problem.objects].map(({ name }) => name));
  const added = Object.entries(pools).flatMap(([type, { size }]) =>
    poolMembers(type, size).flatMap((name) => (declared.has(name) ? [] : [{ name, types: [type] }])),
  );
  return added.length === 0 ? problem : { ...problem, objects: [...problem.objects, ...added] };
}

export function readLife(
  file: SettingsFile,
  settings: ProjectSettings,
  levels: Level[],
  locate: Project['locate'],
): Life {
  const life = new LifeReader(file, settings, levels).read();
  // The problem's intentions come after the goals of alibi.json, which therefore take priority.
  for (const intention of levels[levels.length - 1].problem.intentions ?? []) {
    const goal = levelCondition(printCondition(intention.goal), levels).value;
    life.goals.push({ agents: [intention.agent], goal, place: locate(intention) ?? startOfFile(settings.problem) });
  }
  return life;
}

class LifeReader {
  private readonly agents: Set<string>;

  constructor(
    private readonly file: SettingsFile,
    private readonly settings: ProjectSettings,
    private readonly levels: Level[],
  ) {
    this.agents = agentsOf({ levels, settings });
  }

  read(): Life {
    const { rules, goals, onArrival, pools } = this.settings;
    const weights = this.weights(this.settings.weights, ['weights']);
    this.checkEngineOwned();
    return {
      rules: rules.map((rule, index) => this.rule(rule, ['rules', index])),
      weights,
      habits: this.levels.map((level) => this.habits(level, weights)),
      goals: goals.map((goal, index) => this.goal(goal, ['goals', index])),
      arrivals: onArrival.map((arrival, index) => this.arrival(arrival, ['onArrival', index])),
      witnesses: this.witnesses(),
      pools: new Map(Object.entries(pools).map(([type, pool]) => [type, this.pool(type, pool)])),
      travellers: { names: [], effects: [] },
    };
  }

  private rule({ name, at, every, when, do: effect }: ProjectSettings['rules'][number], path: SettingPath): Rule {
    const { clock } = this.settings;
    const rule: Rule = {
      name,
      when: this.optional([...path, 'when'], when),
      effect: { ...this.effect([...path, 'do'], effect), isRule: true },
    };
    if (every) rule.timing = { first: every, every };
    if (at && this.needsClock([...path, 'at']))
      rule.timing = { first: timeAtHour(hoursOf(at), clock), every: clock?.daySeconds ?? 0 };
    const blind = rule.effect.parts
      .flatMap((part) => part.levels)
      .find((level) => rule.when?.levels.includes(level) === false);
    if (blind && rule.when?.levels.length) {
      const inAlibis = rule.timing ? 'or in its alibis' : 'and its alibis must not set it off';
      const message = `level ${blind} has what this rule changes but cannot state its condition, so the rule does not fire there ${inAlibis}`;
      this.file.report(this.file.placeOf([...path, 'when']), 'rule-unseen', message, 'warning');
    }
    const [halfBlind] = rule.effect.parts.flatMap((part) => halfStating(part, this.levels));
    if (halfBlind) {
      const message = `level ${halfBlind} would notice what this rule changes but lacks words for it, so while that level runs the change is skipped or leaves the levels at odds`;
      this.file.report(this.file.placeOf([...path, 'do']), 'rule-unseen', message, 'warning');
    }
    return rule;
  }

  private habits({ number, domain, errands }: Level, shared: Weights): Habits {
    const { file, settings } = this;
    const given = settings.levels[number - 1];
    const path = ['levels', number - 1];
    const actions = new Set(domain.actions.map(({ name }) => name));
    for (const key of ['weights', 'idleWeight', 'durations'] as const) {
      if (given[key] === undefined) continue;
      if (errands || number === this.levels.length) {
        const message = `${errands ? 'an errand' : 'the finest'} level takes the project's "${key}"; write it outside "levels"`;
        file.report(file.placeOfKey([...path, key]), 'bad-setting', message);
      } else if (key !== 'idleWeight') {
        for (const name of Object.keys(given[key]))
          requireKnown(file, [...path, key, name], name, actions, 'action', `level ${number} does not have`);
      }
    }
    const own = this.weights(given.weights ?? {}, [...path, 'weights']);
    for (const [action, entries] of own) {
      const index = entries.findIndex(({ when }) => when?.levels.length && !when.levels.includes(number));
      const message = `level ${number} lacks words for this condition`;
      if (index >= 0) file.report(file.placeOf([...path, 'weights', action, index, 'when']), 'bad-setting', message);
    }
    return {
      weights: new Map([...shared, ...own]),
      idleWeight: given.idleWeight ?? settings.idleWeight,
      durations: new Map(Object.entries({ ...settings.durations, ...given.durations })),
    };
  }

  private weights(table: ProjectSettings['weights'], path: SettingPath): Weights {
    const weights: Weights = new Map();
    for (const [action, given] of Object.entries(table)) {
      const parametersAt: VariablesAt = ({ domain }) => domain.actions.find(({ name }) => name === action)?.parameters;
      if (!this.levels.some(parametersAt)) continue;
      const entries = (typeof given === 'number' ? [{ weight: given }] : given).map(({ when, weight }, index) => ({
        weight,
        when: this.optional([...path, action, index, 'when'], when, parametersAt),
      }));
      weights.set(action, entries);
    }
    return weights;
  }

  private goal(given: ProjectSettings['goals'][number], path: SettingPath): Life['goals'][number] {
    const { levels, settings } = this;
    const agents = agentsOfGoal(levels, this.agents, given.agents);
    if (agents.length === 0 && !isTypeOfAgent({ levels, settings }, given.agents)) {
      requireKnown(
        this.file,
        [...path, 'agents'],
        given.agents,
        new Set([...this.settings.agents, ...this.agents]),
        'agent or type of agent',
      );
    }
    const selfAt: VariablesAt = (level) => [selfIn(level, agents, given.agents)];
    const goal = this.condition([...path, 'goal'], given.goal, selfAt);
    return { ...this.occasion(given, path, selfAt), agents, goal, place: this.file.placeOf([...path, 'goal']) };
  }

  private arrival(given: ProjectSettings['onArrival'][number], path: SettingPath): Life['arrivals'][number] {
    const holds = this.condition([...path, 'holds'], given.holds);
    const occasion = this.occasion(given, path);
    const level = holds.levels.at(0);
    if (level === 1) {
      const message = 'level 1 already decides this, so no alibi can bring it about; give the agents a goal instead';
      this.file.report(this.file.placeOf([...path, 'holds']), 'arrival-decided', message, 'warning');
    } else if (level && occasion.when?.levels.length && !occasion.when.levels.includes(level - 1)) {
      const message = `this is asked before level ${level} is refined, so level ${level - 1} must be able to state it`;
      this.file.report(this.file.placeOf([...path, 'when']), 'arrival-too-fine', message);
    }
    return { ...occasion, holds };
  }

  private witnesses(): Life['witnesses'] {
    const { sight, when } = this.settings.witnesses ?? {};
    const pairAt: VariablesAt = (level) => {
      if (level.number < this.levels.length) return undefined;
      const { types } = selfIn(level, [...this.agents]);
      return [WITNESS, ACTOR].map((name) => ({ name, types }));
    };
    return {
      sight: this.optional(['witnesses', 'sight'], sight, pairAt),
      when: this.optional(['witnesses', 'when'], when, pairAt),
    };
  }

  private pool(
    type: string,
    { size, start }: ProjectSettings['pools'][string],
  ): { members: string[]; start?: LevelEffect } {
    const members = poolMembers(type, size);
    if (!this.agents.has(members[0])) {
      this.file.report(
        this.file.placeOfKey(['pools', type]),
        'bad-setting',
        `"${type}" is no type of agent; add it to "agents"`,
      );
    }
    const self = [{ name: SELF, types: [type] }];
    return { members, start: start === undefined ? undefined : this.effect(['pools', type, 'start'], start, self) };
  }

  private occasion(
    { from, to, when }: { from?: string; to?: string; when?: string },
    path: SettingPath,
    variablesAt?: VariablesAt,
  ): TimedCondition {
    const hasHours = (from || to) && this.needsClock([...path, from ? 'from' : 'to']);
    return {
      hours: hasHours ? [hoursOf(from ?? '00:00'), hoursOf(to ?? '24:00')] : undefined,
      when: this.optional([...path, 'when'], when, variablesAt),
    };
  }

  private needsClock(path: SettingPath): boolean {
    if (!this.settings.clock)
      this.file.report(this.file.placeOf(path), 'needs-clock', 'a time of day needs the key "clock"');
    return this.settings.clock !== undefined;
  }

  private checkEngineOwned(): void {
    const { clock, lifetimes } = this.settings;
    for (const { domain, number } of this.levels) {
      const writer = domain.actions.find(({ effect }) =>
        writesOf(effect).numbers.some(({ name }) => isClockFunction(name, clock)),
      );
      if (writer) {
        const message = `only time moves the clock, but the action "${writer.name}" of level ${number} changes it`;
        this.file.report(this.file.placeOfKey(['clock']), 'writes-clock', message);
      }
      for (const { name } of domain.rules.filter((rule) => Object.hasOwn(lifetimes, rule.name))) {
        this.file.report(
          this.file.placeOfKey(['lifetimes', name]),
          'bad-setting',
          `"${name}" is derived, so it cannot fade`,
        );
      }
    }
  }

  private condition(path: SettingPath, text: string, variablesAt?: VariablesAt): LevelCondition {
    return reported(this.file, path, levelCondition(text, this.levels, variablesAt));
  }

  private optional(path: SettingPath, text: string | undefined, variablesAt?: VariablesAt): LevelCondition | undefined {
    return text === undefined ? undefined : this.condition(path, text, variablesAt);
  }

  private effect(path: SettingPath, text: string, variables?: TypedName[]): LevelEffect {
    const read = levelEffect(text, this.levels, variables);
    const effect = reported(this.file, path, read);
    // It may still suit another site's problem.
    return read.errors.length > 0 ? { text, parts: [] } : effect;
  }
}

/** `?self` has the types of those of the agents that the level has, or else the type that is `written`. */
function selfIn({ domain, problem }: Level, agents: string[], written?: string): TypedName {
  const [constants, objects] = [domain.constants, problem.objects].map(objectIndex);
  const types = agents.flatMap((name) => (constants.get(name) ?? objects.get(name))?.types ?? []);
  if (agents.length === 0 && written && domain.types.some(({ name }) => name === written)) types.push(written);
  return { name: SELF, types: types.length > 0 ? [...new Set(types)] : ['object'] };
}
