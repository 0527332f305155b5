import { hasErrors } from '../pddl/diagnostic';
import { isVariable } from '../pddl/model';
import type { Read } from '../pddl/read';
import { readCondition } from '../pddl/read-condition';
import type { Level, LevelCondition, Macro } from './project';
import type { SettingPath, SettingsFile } from './settings-file';
import { PROJECT_FILE } from './source';

/** Reports the errors in a JSON text at their places in alibi.json, which are exact unless the text has escapes. */
function reportWithin(file: SettingsFile, path: SettingPath, { diagnostics }: Read<unknown>): void {
  const place = file.placeOf(path);
  for (const { severity, code, message, line, column, endColumn } of diagnostics) {
    const within = { ...place, column: place.column + column, endColumn: place.column + endColumn };
    if (severity === 'error') file.report(line === 1 ? within : place, code, message);
  }
}

/** Reads a condition of alibi.json for each level that can state it. If none can, the finest level's errors are reported. */
export function readLevelCondition(
  file: SettingsFile,
  path: SettingPath,
  text: string,
  levels: Level[],
): LevelCondition {
  const reads = levels.map(({ domain, problem }) => readCondition(text, PROJECT_FILE, domain, problem.objects));
  const stating = levels.map(({ number }) => number).filter((number) => !hasErrors(reads[number - 1].diagnostics));
  const read = reads[(stating.at(-1) ?? levels.length) - 1];
  reportWithin(file, path, read);
  return { text, condition: read.model, levels: stating };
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
