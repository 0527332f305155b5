import { nearestName } from '../../base/nearest-name';
import type { Place } from '../../pddl/diagnostic';
import type { Action, Domain } from '../../pddl/model';
import { effectReadsOf, readsOf } from '../../pddl/walk';
import { agentsOf } from '../agents';
import { moveShapeOf } from '../movement';
import { variablesInPhrase } from '../phrases';
import type { Level } from '../project';
import type { ProjectSettings } from '../settings/schema';
import type { SettingPath, SettingsFile } from '../settings/settings-file';

/** Reports each name in alibi.json that no level has, and each setting that does not work with these levels. */
export function checkSettings(file: SettingsFile, settings: ProjectSettings, levels: Level[]): void {
  const namesIn = (pick: (domain: Domain) => { name: string }[]): Set<string> =>
    new Set(levels.flatMap(({ domain }) => pick(domain)).map(({ name }) => name));
  const actions = namesIn((domain) => domain.actions);
  const agentKinds = namesIn(({ types, predicates }) => [
    { name: 'object' },
    ...types,
    ...predicates.filter(({ parameters }) => parameters.length === 1),
  ]);
  const lists = [
    ['agents', agentKinds, 'type or unary predicate'],
    ['allowExtra', namesIn((domain) => domain.predicates), 'predicate'],
    ['keep', actions, 'action'],
    ['notForAlibis', actions, 'action'],
    ['controlled', agentsOf({ levels, settings }), 'agent'],
  ] as const;
  for (const [key, known, kind] of lists) {
    settings[key].forEach((name, index) => {
      requireKnown(file, [key, index], name, known, kind);
    });
  }
  const tables = [
    ['tolerance', namesIn((domain) => domain.functions), 'function'],
    ['durations', actions, 'action'],
    ['weights', actions, 'action'],
    ['lifetimes', namesIn((domain) => domain.predicates), 'predicate'],
    ['pools', namesIn((domain) => domain.types), 'type'],
  ] as const;
  for (const [key, known, kind] of tables) {
    for (const name of Object.keys(settings[key])) requireKnown(file, [key, name], name, known, kind);
  }
  const countable = {
    action: actions,
    fact: namesIn((domain) => domain.predicates),
    number: namesIn((domain) => domain.functions),
  };
  for (const [name, counter] of Object.entries(settings.counters)) {
    const [[key, counted]] = Object.entries(counter) as [keyof typeof countable, string][];
    requireKnown(file, ['counters', name, key], counted, countable[key], key);
  }
  checkErrands(file, levels);
  checkPhrases(file, settings, levels, actions);
  checkAllowExtra(file, settings, levels);
  checkKeep(file, settings, levels);
  checkThresholds(file, settings, levels);
}

export function requireKnown(
  file: SettingsFile,
  path: SettingPath,
  name: string,
  known: ReadonlySet<string>,
  kind: string,
  lack = 'no level has',
): void {
  if (known.has(name)) return;
  const nearest = nearestName(name, known);
  const place = path.at(-1) === name ? file.placeOfKey(path) : file.placeOf(path);
  file.report(place, 'unknown-name', `${lack} the ${kind} "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
}

/** These are only warnings, so that no edit of the finest level breaks the errand level above it. */
function checkErrands(file: SettingsFile, [{ errands }, finest]: Level[]): void {
  if (!errands) return;
  const actions = new Map(finest.domain.actions.map((action) => [action.name, action]));
  const warnOfUnknown = (place: Place, name: string): void => {
    const nearest = nearestName(name, actions.keys());
    const message = `the finest level has no action "${name}", so this has no effect`;
    file.report(place, 'unknown-name', `${message}${nearest ? `; did you mean "${nearest}"?` : ''}`, 'warning');
  };
  errands.moves.forEach((name, index) => {
    const [action, place] = [actions.get(name), file.placeOf(['levels', 0, 'errands', 'moves', index])];
    const message = `"${name}" is not joined into trips, since it does more or less than trade one place of its mover for another`;
    if (!action) warnOfUnknown(place, name);
    else if (!moveShapeOf(action)) file.report(place, 'not-a-move', message, 'warning');
  });
  for (const name of Object.keys(errands.rates))
    if (!actions.has(name)) warnOfUnknown(file.placeOfKey(['levels', 0, 'errands', 'rates', name]), name);
}

function checkPhrases(file: SettingsFile, { phrases }: ProjectSettings, levels: Level[], actions: Set<string>): void {
  for (const [name, phrase] of Object.entries(phrases)) {
    if (!actions.has(name)) {
      file.report(file.placeOfKey(['phrases', name]), 'unknown-name', `no level has the action "${name}"`, 'warning');
      continue;
    }
    const namesakes = levels.flatMap(({ domain }) => domain.actions.filter((action) => action.name === name));
    const parameters = new Set(namesakes.flatMap((action) => action.parameters.map((parameter) => parameter.name)));
    for (const variable of variablesInPhrase(phrase).filter((each) => !parameters.has(each))) {
      file.report(file.placeOf(['phrases', name]), 'unknown-name', `"${name}" has no parameter ${variable}`, 'warning');
    }
  }
}

/** An extra fact that a coarse action reads could have changed what the coarse level did. */
function checkAllowExtra(file: SettingsFile, { allowExtra }: ProjectSettings, levels: Level[]): void {
  allowExtra.forEach((predicate, index) => {
    const reader = firstReaderOf(predicate, levels);
    if (!reader) return;
    const message = `"${predicate}" cannot be extra: the action "${reader.action}" of level ${reader.level} reads it`;
    file.report(file.placeOf(['allowExtra', index]), 'extra-is-read', message);
  });
}

/** An action that reads the predicate, at any level whose alibis are searched for. */
export function firstReaderOf(
  predicate: string,
  levels: readonly Level[],
): { action: string; level: number } | undefined {
  for (const { domain, number } of levels.slice(0, -1).filter(({ errands }) => !errands)) {
    const reader = domain.actions.find((action) => predicatesReadBy(action, domain).has(predicate));
    if (reader) return { action: reader.name, level: number };
  }
  return undefined;
}

/** Returns the predicates that an action reads, also by way of derived predicates. */
export function predicatesReadBy({ precondition, effect }: Action, { rules }: Domain): Set<string> {
  const read = new Set([...readsOf(precondition).facts, ...effectReadsOf(effect).facts].map(({ name }) => name));
  for (const name of read) {
    for (const rule of rules) if (rule.name === name) for (const fact of readsOf(rule.body).facts) read.add(fact.name);
  }
  return read;
}

function checkKeep(file: SettingsFile, { keep }: ProjectSettings, levels: Level[]): void {
  keep.forEach((name, index) => {
    const has = levels.map(({ domain }) => domain.actions.some((action) => action.name === name));
    const lacking = has.findIndex((present, position) => !present && has[position - 1]);
    if (lacking < 0) return;
    const message = `"${name}" cannot be kept: level ${lacking + 1} has no action of that name`;
    file.report(file.placeOf(['keep', index]), 'missing-at-finer-level', message);
  });
}

function checkThresholds(file: SettingsFile, settings: ProjectSettings, levels: Level[]): void {
  if (settings.levels[0].observability) {
    const message = 'the coarsest level runs from observability 0, so this has no effect';
    file.report(file.placeOf(['levels', 0, 'observability']), 'threshold-order', message, 'warning');
  }
  for (let index = 1; index < levels.length; index++) {
    const [coarser, finer] = [levels[index - 1].observability, levels[index].observability];
    if (finer > coarser) continue;
    const place = file.placeOf(['levels', index, 'observability']);
    if (finer === coarser) {
      file.report(
        place,
        'threshold-order',
        `no observer calls for level ${index}: this one starts at ${finer} too`,
        'warning',
      );
    } else
      file.report(
        place,
        'threshold-order',
        `level ${index + 1} must start above level ${index}, which starts at ${coarser}`,
      );
  }
}
