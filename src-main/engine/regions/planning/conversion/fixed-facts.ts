/**
 * A run keeps its own state through an edit of the problem. But nothing in the project ever changes a *fixed* fact, such
 * as a road or a price, so an edit of one is meant for the running world too.
 */

import { Refusal } from '../../../base/refusal';
import { callFromText } from '../../../pddl/model';
import { writesOf } from '../../../pddl/walk';
import type { Project } from '../../../project/project';
import { nameOf, startOf, startText } from '../formats/saved-start';
import { effectOfChanges } from '../lifted/state-effect';
import { changesBetween } from '../site/site-state';
import type { StateChange } from '../site/views';

export interface ProblemEdit {
  /** The facts and numbers whose start the edit changes, among those that both projects can state. */
  edited: Set<string>;
  /** The changes of those among them that are fixed. */
  fixed: StateChange[];
}

export function problemEdit(before: Project, after: Project): ProblemEdit {
  if (startText(before) === startText(after)) return { edited: new Set(), fixed: [] };
  const [was, is] = [startOf(before), startOf(after)];
  const common = (first: string[], second: string[]): Set<string> => {
    const all = new Set(first);
    return new Set(second.filter((each) => all.has(each)));
  };
  const objects = common(...([was, is].map((start) => start.objects.map(([name]) => name)) as [string[], string[]]));
  const names = common(was.names, is.names);
  const changes = changesBetween(new Map(was.initial), new Map(is.initial)).filter(({ kind, text }) => {
    const { name, terms } = callFromText(text);
    return names.has(nameOf(kind !== 'number', name, terms.length)) && terms.every((term) => objects.has(term));
  });
  const changing = changingNames(after);
  const packs = changesBetween(new Map(was.belongings), new Map(is.belongings));
  return {
    edited: new Set([...changes, ...packs].map(({ text }) => text)),
    fixed: changes.filter(
      (change) => !changing.has(callFromText(change.text).name) && (change.kind !== 'number' || change.to !== null),
    ),
  };
}

/** Makes the changes by calling `set` with a PDDL effect. Returns a note on how that went, if there are any. */
export function takeFixedFacts(project: Project, fixed: StateChange[], set: (effect: string) => void): string[] {
  const effect = effectOfChanges(project, fixed);
  if (!effect) return [];
  try {
    set(effect);
    return [`the run takes over these edits of what no action changes: ${effect}`];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`the run cannot take over ${effect}: ${error.message}`];
  }
}

function changingNames({ levels, life, settings }: Project): Set<string> {
  const written = levels.flatMap(({ domain }) => domain.actions.map(({ effect }) => writesOf(effect)));
  const ofRules = life.rules.flatMap(({ effect }) => effect.parts.map((part) => writesOf(part.effect)));
  const calls = [...written, ...ofRules].flatMap(({ adds, deletes, numbers }) => [...adds, ...deletes, ...numbers]);
  return new Set([
    ...calls.map(({ name }) => name),
    ...Object.keys(settings.lifetimes),
    ...settings.travel.carries,
    ...settings.supplied,
  ]);
}
