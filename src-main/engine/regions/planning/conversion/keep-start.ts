/**
 * A saved run goes on from the initial state that it began with, even if the problem has been edited since. The edited
 * problem speaks only for the objects, predicates and functions that the run has never had.
 */

import { callFromText, callText, type Problem } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { isClockFunction } from '../../../project/clock';
import { slotsOf, slotText } from '../../../project/exclusive-facts';
import { namesSpare } from '../../../project/late-objects';
import { withProblem } from '../../../project/loading/project-problem';
import type { Level, Project } from '../../../project/project';
import type { SavedGroundedRun } from '../formats/grounded-run';
import { nameOf, type SavedStart, type StartEntry, startFromText, startOf, startText } from '../formats/saved-start';
import { everyTurn } from '../grounded/saving/replay';

export interface KeptStart {
  /** The project with the run's own initial state. It is the given one where they agree. */
  project: Project;
  /** The facts and numbers that the edited problem starts otherwise, each with the words that say how. */
  overruled: [text: string, how: string][];
  /** They name every other difference between the two. */
  others: string[];
}

/** Names the differences. Of the facts and numbers that start otherwise, it names those that are news. */
export function notesOnStart(
  { overruled, others }: KeptStart,
  isNews: (text: string) => boolean = () => true,
): string[] {
  const told = overruled.flatMap(([text, how]) => (isNews(text) ? `${text} is ${how}` : []));
  const note = `the problem now starts differently, and the run keeps what it had: ${told.join(', ')}`;
  return told.length > 0 ? [note, ...others] : others;
}

/** The sites of one problem get the same project, so that they share what is worked out for it. */
const known = new WeakMap<Project, Map<string | undefined, KeptStart>>();

/** `text` is the `startText` of the project that the run began from. */
export function keepStart(project: Project, text: string | undefined): KeptStart {
  if (text === startText(project)) return { project, overruled: [], others: [] };
  const byText = known.get(project) ?? new Map<string | undefined, KeptStart>();
  const kept = byText.get(text) ?? merged(project, startFromText(text));
  known.set(project, byText.set(text, kept));
  return kept;
}

/**
 * Formats 1 and 2 do not hold the initial state. A fact that the history removes before it adds it held at the start,
 * though, and one that it adds first did not.
 */
export function keepImpliedStart(project: Project, { past, turns }: SavedGroundedRun): KeptStart {
  const heldAtStart = new Map<string, boolean>();
  for (const { added = [], removed = [] } of [...(past?.edges ?? []), ...everyTurn(turns)]) {
    for (const text of removed) if (!heldAtStart.has(text)) heldAtStart.set(text, true);
    for (const text of added) if (!heldAtStart.has(text)) heldAtStart.set(text, false);
  }
  // A coarser level may give a name of the finest one a meaning of its own.
  const redefined = new Set(
    project.levels.flatMap(({ domain, projection }) =>
      [...domain.rules, ...(projection?.rules ?? []), ...(projection?.facts ?? [])].map(({ name }) => name),
    ),
  );
  const fits = fitsLevel(finestOf(project));
  const isTold = (text: string): boolean => !redefined.has(callFromText(text).name) && fits([text, true]);
  const held = [...heldAtStart].flatMap(([text, isHeld]) => (isHeld && isTold(text) ? [text] : []));
  const taken = new Set(held.flatMap((text) => slotsOf(project, callFromText(text)).map(slotText)));
  const now = startOf(project);
  const standing = now.initial.filter(([text, value]) => {
    if (value !== true || !isTold(text)) return true;
    return heldAtStart.get(text) ?? !slotsOf(project, callFromText(text)).some((slot) => taken.has(slotText(slot)));
  });
  const initial = [...new Map([...standing, ...held.map((text): StartEntry => [text, true])])];
  return merged(project, { ...now, initial });
}

function merged(project: Project, saved: SavedStart): KeptStart {
  const now = startOf(project);
  const [names, types] = [new Set(saved.names), new Map(saved.objects)];
  // An agent's facts move out of the problem when it becomes a traveller, so it then counts as another object.
  const isOld = (object: string): boolean =>
    types.has(object) && saved.travellers.includes(object) === now.travellers.includes(object);
  const isOldName = ([text, value]: StartEntry): boolean => {
    const { name, terms } = callFromText(text);
    return names.has(nameOf(value === true, name, terms.length));
  };
  const isAboutOld = ([text]: StartEntry): boolean => callFromText(text).terms.every(isOld);
  // The run has settled where an old agent is, so that agent cannot also start at a new place.
  const isSettled = (entry: StartEntry): boolean =>
    isOldName(entry) &&
    (isAboutOld(entry) ||
      (entry[1] === true && slotsOf(project, callFromText(entry[0])).some(({ key }) => key.every(isOld))));

  const fits = fitsLevel(finestOf(project));
  const isKept = (entry: StartEntry): boolean => fits(entry) && isAboutOld(entry);
  const [kept, fresh] = [saved.initial.filter(isKept), now.initial.filter((entry) => !isSettled(entry))];
  const overruled = differences(kept, now.initial.filter(isSettled));
  const packed = differences(saved.belongings.filter(isKept), now.belongings.filter(isSettled));
  const retyped = now.objects.filter(([name, own]) => types.has(name) && String(types.get(name)) !== String(own));
  const lists: [string, string[]][] = [
    ['the project has gained', without(declaredIn(now), declaredIn(saved))],
    ['the run takes these from the problem, as they are about what is new', fresh.map(entryText)],
    ['the project no longer has', without(declaredIn(saved), declaredIn(now))],
    ['the run began with these, which are left out', saved.initial.filter((entry) => !isKept(entry)).map(entryText)],
    ['these objects have another type', retyped.map(([name]) => name)],
  ];
  return {
    project: overruled.length > 0 ? startingWith(project, [...kept, ...fresh]) : project,
    overruled: [...overruled, ...packed],
    others: lists.flatMap(([note, all]) => {
      const items = all.filter((item) => !namesSpare(item));
      return items.length > 0 ? [`${note}: ${items.join(', ')}`] : [];
    }),
  };
}

function differences(saved: readonly StartEntry[], edited: readonly StartEntry[]): KeptStart['overruled'] {
  const [was, is] = [new Map(saved), new Map(edited)];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((text): KeptStart['overruled'] => {
    const [before, after] = [was.get(text), is.get(text)];
    if (before === after) return [];
    if (before === true || after === true) return [[text, after ? 'new' : 'gone']];
    return [[text, `${after ?? 'undefined'} and was ${before ?? 'undefined'}`]];
  });
}

/** Tells whether a level's problem could state an entry, with objects of the right types. */
function fitsLevel({ domain, problem }: Level): (entry: StartEntry) => boolean {
  const hierarchy = new TypeHierarchy(domain);
  const typesOf = new Map([...domain.constants, ...problem.objects].map(({ name, types }) => [name, types]));
  return ([text, value]) => {
    const { name, terms } = callFromText(text);
    const declared = (value === true ? domain.predicates : domain.functions).find((each) => each.name === name);
    return (
      declared?.parameters.length === terms.length &&
      !domain.rules.some((rule) => rule.name === name) &&
      declared.parameters.every(({ types }, at) => hierarchy.fits(typesOf.get(terms[at]) ?? [], types))
    );
  };
}

/** Gives the project another initial state. */
function startingWith(project: Project, initial: readonly StartEntry[]): Project {
  const { settings } = project;
  const own = finestOf(project).problem;
  const numbers = new Map(initial.flatMap(([text, value]) => (value === true ? [] : [[text, value] as const])));
  for (const { fluent, value } of own.values)
    if (isClockFunction(fluent.name, settings.clock)) numbers.set(callText(fluent), value);
  // In the problem's own order, the model is often the very one that was saved, and its agents keep their plans.
  const ordered = new Set([...own.values.map(({ fluent }) => callText(fluent)), ...numbers.keys()]);
  const problem: Problem = {
    ...own,
    facts: initial.flatMap(([text, value]) => (value === true ? [callFromText(text)] : [])),
    values: [...ordered].flatMap((text) => {
      const value = numbers.get(text);
      return value === undefined ? [] : [{ fluent: callFromText(text), value }];
    }),
  };
  return withProblem(project, problem);
}

function finestOf({ levels }: Project): Level {
  return levels[levels.length - 1];
}

function declaredIn({ objects, names }: SavedStart): string[] {
  return [...objects.map(([name]) => name), ...names.map((name) => `the ${name}`)];
}

function without(all: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return all.filter((each) => !excluded.has(each));
}

function entryText([text, value]: StartEntry): string {
  return value === true ? text : `(= ${text} ${value})`;
}
