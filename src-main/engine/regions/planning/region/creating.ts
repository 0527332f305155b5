/** Creates objects and agents in a running site. See `project/late-objects.ts` for how a project holds them. */

import { nearestName } from '../../../base/nearest-name';
import { Refusal } from '../../../base/refusal';
import { callText, type Effect } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { isValidName } from '../../../pddl/reading/parts/typed-list';
import { readEffect } from '../../../pddl/reading/read-condition';
import { substituteEffect } from '../../../pddl/substitute';
import { simpleEffects } from '../../../pddl/walk';
import { objectsOfKinds } from '../../../project/agents';
import {
  creatableTypes,
  declarationOfLate,
  isSpare,
  renameLateObject,
  replaceLateObject,
  withSpares,
} from '../../../project/late-objects';
import { type LateObject, type Level, type Project, SELF } from '../../../project/project';
import { vocabularyOf } from '../../../project/vocabulary';
import { arrivalEffect, recordChange, requirePresent, TextFault } from '../directing/directing';
import { partsOf } from '../directing/replacing';
import { modelOf } from '../lifted/model/model';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';

export interface Creation {
  type: string;
  /** Without it the object is named after its type, as `sailor-3`. */
  name?: string;
  /** Its starting facts, as a PDDL effect in which `?self` or its name stands for it. */
  effect?: string;
}

/** A site that runs out of spare objects of a type gets at least this many more. */
const FEWEST_SPARES = 16;
/** It also gets at least this share of the type's objects, and this many for each that it has created. */
const [SHARE_OF_TYPE, SPARES_PER_CREATED] = [1 / 4, 3];
export const MOST_LATE_OBJECTS = 1_000_000;

export interface Reservation {
  counts: Record<string, number>;
}

/**
 * Returns the late objects with which a site must be built again before it can take a command, or `undefined` if it can
 * take it as it is. Throws a `Refusal` if the command is at fault.
 */
export function lateObjectsFor(simulation: SiteSimulation, command: string, args: unknown): LateObject[] | undefined {
  if (command === 'reserve') return lateObjectsReserving(simulation, (args as Reservation).counts);
  return command === 'create'
    ? lateObjectsCreating(simulation, readCreation(simulation, args as Creation).object)
    : undefined;
}

/** Checks a creation, and returns the object that it makes and the user's effect, with the object's name in it. */
function readCreation(
  { project, absent }: SiteSimulation,
  { effect: text = '(and)', ...given }: Creation,
): { object: LateObject; effect: Effect } {
  const finest = finestOf(project);
  const type = readType(project, given.type);
  const name = given.name === undefined ? freeName(project, type) : readName(project, absent, given.name, type);
  const newcomer = declarationOfLate(finest, { name, type });
  const domain = { ...finest.domain, constants: [...finest.domain.constants, newcomer] };
  const { model, diagnostics } = readEffect(text, '', domain, finest.problem.objects, [{ ...newcomer, name: SELF }]);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new TextFault(error);
  const effect = substituteEffect(model, new Map([[SELF, name]]));
  requirePresent(absent, effect, newcomer);
  return { object: { name, type }, effect };
}

/**
 * Returns the late objects that a site needs in order to create one, or `undefined` if it has them. A lifted site gets
 * spares, of this type and of any other that is running short. A grounded one pays for each object in every turn, and
 * gets only this one.
 */
function lateObjectsCreating({ project, knowsFinest }: SiteSimulation, object: LateObject): LateObject[] | undefined {
  const { lateObjects = [] } = project;
  const slot = slotFor(project, object);
  if (slot) return slot.name !== object.name && shared.has(project) ? [...lateObjects] : undefined;
  if (!knowsFinest) return [...lateObjects, object];
  let objects = [...lateObjects];
  for (const type of new Set([...lateObjects.map(({ type }) => type), object.type])) {
    const own = lateObjects.filter((each) => each.type === type);
    const spares = own.filter(({ name }) => isSpare(name)).length;
    const declared = objectsOfKinds(finestOf(project), [type]).length - own.length;
    const wanted = Math.ceil(
      Math.max(FEWEST_SPARES, declared * SHARE_OF_TYPE, (own.length - spares) * SPARES_PER_CREATED),
    );
    if (spares < wanted / 2) objects = withSpares(objects, type, wanted - spares);
  }
  return objects;
}

/** Returns the late objects with so many spares of each type, or `undefined` if the site has them or needs none. */
function lateObjectsReserving(
  { project, knowsFinest }: SiteSimulation,
  counts: Record<string, number>,
): LateObject[] | undefined {
  const { lateObjects = [] } = project;
  let objects = [...lateObjects];
  for (const [written, count] of Object.entries(counts)) {
    const type = readType(project, written);
    const spares = objects.filter((each) => each.type === type && isSpare(each.name)).length;
    if (objects.length + count - spares > MOST_LATE_OBJECTS)
      throw new Refusal(`a site has room for at most ${MOST_LATE_OBJECTS.toLocaleString('en-US')} created objects`);
    if (count > spares) objects = withSpares(objects, type, count - spares);
  }
  return knowsFinest && objects.length > lateObjects.length ? objects : undefined;
}

/** The late object that becomes this one: itself, or else the first spare of its type. */
function slotFor({ lateObjects = [] }: Project, { name, type }: LateObject): LateObject | undefined {
  return (
    lateObjects.find((each) => each.name === name) ??
    lateObjects.find((each) => each.type === type && isSpare(each.name))
  );
}

/** Brings a new object into a site that has room for it. */
export function createObject(simulation: SiteSimulation, creation: Creation): SiteTurn {
  const { project } = simulation;
  const { object, effect } = readCreation(simulation, creation);
  const slot = slotFor(project, object);
  if (!slot) throw new Error(`the site has no room for ${object.name}`);
  if (slot.name === object.name) return bringIn(simulation, slot, effect);
  rename(project, slot.name, object);
  try {
    return bringIn(simulation, object, effect);
  } catch (error) {
    rename(project, object.name, slot);
    throw error;
  }
}

function bringIn(simulation: SiteSimulation, object: LateObject, given: Effect): SiteTurn {
  const { project } = simulation;
  const { name, type, birth } = object;
  // No fact about a new object holds, so deleting one would only clutter the history.
  const isIdle = (part: Effect): boolean =>
    simpleEffects(part).every(({ effect }) => effect.kind === 'delete' && effect.atom.terms.includes(name));
  const whole = arrivalEffect(simulation, declarationOfLate(finestOf(project), object), given);
  const parts = partsOf(whole).filter((part) => birth || !isIdle(part));
  const turn = recordChange(simulation, { kind: 'spawn', name, type, effect: printEffect({ kind: 'and', parts }) });
  const facts = parts.flatMap((part) =>
    part.kind === 'add' && part.atom.terms.includes(name) ? callText(part.atom) : [],
  );
  const order = project.lateObjects?.filter((each) => each.birth).length ?? 0;
  if (!birth) replaceLateObject(project, name, { name, type, birth: { order, facts } });
  return turn;
}

function rename(project: Project, from: string, to: LateObject): void {
  modelOf(project).universe.rename(from, to.name);
  renameLateObject(project, from, to);
}

/** The projects that more than one run has, in which no spare can be named. */
const shared = new WeakSet<Project>();

/** Call this when a site is forked. Each of the two then builds a project of its own before it names a spare. */
export function noteShared(project: Project): void {
  shared.add(project);
}

function readType(project: Project, written: string): string {
  const type = folded(written);
  const types = creatableTypes(finestOf(project));
  if (types.includes(type)) return type;
  const nearest = nearestName(type, types);
  throw new Refusal(`the domain has no type "${written}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
}

/** The name of a created agent that has retired may be given again, which brings that agent back. */
function readName(project: Project, absent: ReadonlySet<string>, written: string, type: string): string {
  const name = folded(written);
  if (!isValidName(name) || name.includes('/'))
    throw new Refusal(`"${written}" cannot be the name of an object: use letters, digits, "-" and "_"`);
  const mayReturn = absent.has(name) && project.lateObjects?.some((each) => each.name === name && each.type === type);
  if (isTaken(project, name) && !mayReturn) throw new Refusal(`there is already an object "${name}"`);
  return name;
}

function freeName(project: Project, type: string): string {
  const awaited = project.lateObjects?.find((each) => each.type === type && !each.birth && !isSpare(each.name));
  if (awaited) return awaited.name;
  let number = 1;
  while (isTaken(project, `${type}-${number}`)) number++;
  return `${type}-${number}`;
}

function isTaken({ levels }: Project, name: string): boolean {
  return levels.some((level) => vocabularyOf(level).hasTerm(name));
}

function folded(written: string): string {
  return written.trim().toLowerCase().normalize('NFC');
}

function finestOf({ levels }: Project): Level {
  return levels[levels.length - 1];
}
