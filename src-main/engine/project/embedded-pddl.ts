import type { Diagnostic } from '../pddl/diagnostic';
import { type Call, type Condition, type Effect, isVariable, type Projection, type TypedName } from '../pddl/model';
import { printCondition } from '../pddl/printing/print';
import { readCondition, readEffect } from '../pddl/reading/read-condition';
import type { Read } from '../pddl/syntax/read-result';
import { conjuncts, fluentsOf, readsOf, simpleEffects } from '../pddl/walk';
import type { Level, LevelCondition, LevelEffect, Macro } from './project';
import type { SettingPath, SettingsFile } from './settings/settings-file';
import { PROJECT_FILE } from './source/source';
import { vocabularyOf } from './vocabulary';

export interface Embedded<T> {
  value: T;
  /** The errors, with their places counted within the text. */
  errors: Diagnostic[];
}

/** Returns the free variables of a text at a level, or `undefined` if the text does not apply to that level. */
export type VariablesAt = (level: Level) => readonly TypedName[] | undefined;

function errorsOf({ diagnostics }: Read<unknown>): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity === 'error');
}

/** Reads a condition for each level that can state it. If none can, the errors are the finest level's. */
export function levelCondition(
  text: string,
  levels: readonly Level[],
  variablesAt: VariablesAt = () => [],
): Embedded<LevelCondition> {
  const reads = levels.flatMap((level) => {
    const variables = variablesAt(level);
    return variables
      ? [
          {
            number: level.number,
            read: readCondition(text, PROJECT_FILE, level.domain, level.problem.objects, variables),
          },
        ]
      : [];
  });
  const stating = reads.filter(({ read }) => errorsOf(read).length === 0);
  const { read } = stating.at(-1) ?? reads[reads.length - 1];
  return {
    value: { text, condition: read.model, levels: stating.map(({ number }) => number) },
    errors: errorsOf(read),
  };
}

/** Reads a condition whose parts may use the predicates of different levels, such as those that a projection adds. */
export function readAcrossLevels(
  text: string,
  levels: readonly Level[],
  variables: readonly TypedName[] = [],
): Read<Condition> {
  const finestOf = <Named extends { name: string }>(pick: (level: Level) => Named[]): Named[] => [
    ...new Map(levels.flatMap(pick).map((each) => [each.name, each])).values(),
  ];
  const domain = {
    ...levels[levels.length - 1].domain,
    types: finestOf(({ domain }) => domain.types),
    constants: [],
    predicates: finestOf(({ domain }) => domain.predicates),
    functions: finestOf(({ domain }) => domain.functions),
  };
  const objects = finestOf(({ domain, problem }) => [...domain.constants, ...problem.objects]);
  return readCondition(text, PROJECT_FILE, domain, objects, variables);
}

/** Makes a condition of which each level takes only the conjuncts that it can state. */
export function partialCondition(condition: Condition, levels: readonly Level[]): LevelCondition {
  const byLevel = levels.map((level): Condition => {
    const words = vocabularyOf(level);
    return { kind: 'and', parts: conjuncts(condition).filter((part) => words.hasCondition(part)) };
  });
  return { text: printCondition(condition), condition, levels: levels.map(({ number }) => number), byLevel };
}

/** Reads an effect in terms of the finest level. What it does at the other levels follows from that. */
export function levelEffect(
  text: string,
  levels: readonly Level[],
  variables: readonly TypedName[] = [],
): Embedded<LevelEffect> {
  const { domain, problem } = levels[levels.length - 1];
  const read = readEffect(text, PROJECT_FILE, domain, problem.objects, variables);
  return { value: { text, parts: partsByLevel(read.model, levels) }, errors: errorsOf(read) };
}

export function partsByLevel(effect: Effect, levels: readonly Level[]): LevelEffect['parts'] {
  const parts: LevelEffect['parts'] = [];
  for (const part of simpleEffects(effect)) {
    const stating: number[] = [];
    for (const level of levels) if (vocabularyOf(level).hasEffect(part)) stating.push(level.number);
    parts.push({ variables: part.variables, conditions: part.conditions, effect: part.effect, levels: stating });
  }
  return parts;
}

/** Lists the levels that are affected by a part of an effect, directly or by projection, but cannot state that part. */
export function halfStating(
  { effect, levels: stating }: LevelEffect['parts'][number],
  levels: readonly Level[],
): number[] {
  return levels
    .filter((level) => {
      const { number, projection } = level;
      if (stating.includes(number)) return false;
      const { name } = effect.kind === 'numeric' ? effect.fluent : effect.atom;
      if (projection && readByProjection(projection).some((call) => call.name === name)) return true;
      const words = vocabularyOf(level);
      return effect.kind === 'numeric' ? words.hasNumber(effect.fluent) : words.hasBasicFact(effect.atom);
    })
    .map(({ number }) => number);
}

function readByProjection({ rules, sums }: Projection): Call[] {
  const reads = [...rules.map((rule) => rule.body), ...sums.map((sum) => sum.condition)].map((each) => readsOf(each));
  return [
    ...reads.flatMap(({ facts, numbers }) => [...facts, ...numbers]),
    ...sums.flatMap(({ term }) => fluentsOf(term)),
  ];
}

/** Reports the errors in a JSON text at their places in alibi.json, which are exact unless the text has escapes. */
export function reported<T>(file: SettingsFile, path: SettingPath, { value, errors }: Embedded<T>): T {
  for (const { code, message, line, column, endColumn } of errors) {
    const place = file.placeOf(path);
    const within = { ...place, column: place.column + column, endColumn: place.column + endColumn };
    file.report(line === 1 ? within : place, code, message);
  }
  return value;
}

export function readMacros(
  file: SettingsFile,
  written: Record<string, string[]>,
  level: Level,
  finer?: Level,
): Macro[] {
  return Object.entries(written).flatMap(([name, texts]) => {
    const path = ['levels', level.number - 1, 'macros', name];
    const action = level.domain.actions.find((each) => each.name === name);
    if (!action || !finer) {
      const message = finer ? `level ${level.number} has no action "${name}"` : 'the finest level can have no macros';
      file.report(file.placeOfKey(path), 'unknown-name', message);
      return [];
    }
    const parameters = action.parameters.map((parameter) => parameter.name);
    const steps = texts.map((text, index) => {
      const [step = '', ...terms] =
        text
          .toLowerCase()
          .normalize('NFC')
          .match(/[^\s()]+/g) ?? [];
      const arity = finer.domain.actions.find((each) => each.name === step)?.parameters.length;
      const unbound = terms.find((term) => isVariable(term) && !parameters.includes(term));
      const fault =
        (arity === undefined && `level ${finer.number} has no action "${step}"`) ||
        (arity !== terms.length && `"${step}" takes ${arity} arguments at level ${finer.number}`) ||
        (unbound && `"${name}" has no parameter ${unbound}`);
      if (fault) file.report(file.placeOf([...path, index]), 'bad-macro', fault);
      return { name: step, terms };
    });
    return [{ name, parameters, steps }];
  });
}
