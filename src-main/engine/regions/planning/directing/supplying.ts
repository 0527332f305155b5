/** Works out how the facts or numbers that a game supplies differ from those that hold. */

import { nearestName } from '../../../base/nearest-name';
import { Refusal } from '../../../base/refusal';
import { type Call, callText, type Effect, type Signature } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { cacheKeyOf } from '../../../project/late-objects';
import type { Level, Project } from '../../../project/project';
import type { SiteSimulation } from '../site/site-simulation';

/** The objects of one fact. For a number, its value follows them. */
export type SuppliedRow = readonly (string | number)[];

/**
 * Returns the PDDL effect that makes `rows` the facts of a supplied predicate, or sets those numbers of a function. It
 * is `undefined` if nothing would change. With `of`, only facts whose first object is one of these are replaced. The
 * simulation must know its finest level up to now.
 */
export function supplyEffect(
  simulation: SiteSimulation,
  name: string,
  rows: readonly SuppliedRow[],
  of?: readonly string[],
): string | undefined {
  const { signature, isNumber } = suppliedSignature(simulation, name);
  const wanted = readSupply(simulation, name, rows, of);
  const owners = of && new Set(of.map(objectName));
  const parts: Effect[] = [];
  if (!isNumber) {
    for (const atom of simulation.suppliedFacts(signature.name))
      if (!wanted.delete(callText(atom)) && (owners?.has(atom.terms[0]) ?? true)) parts.push({ kind: 'delete', atom });
  }
  for (const { call, value } of wanted.values()) {
    if (value === undefined) parts.push({ kind: 'add', atom: call });
    else if (value !== simulation.suppliedValue(call))
      parts.push({ kind: 'numeric', assignment: 'assign', fluent: call, value: { kind: 'number', value } });
  }
  return parts.length > 0 ? printEffect({ kind: 'and', parts }) : undefined;
}

/** Checks what a game supplies, and returns it keyed by its PDDL. Throws a `Refusal` that names the first bad row. */
export function readSupply(
  simulation: SiteSimulation,
  name: string,
  rows: readonly SuppliedRow[],
  of?: readonly string[],
): Map<string, { call: Call; value?: number }> {
  const { signature, isNumber, level } = suppliedSignature(simulation, name);
  const { parameters } = signature;
  const owners = of && new Set(of.map(objectName));
  const stray = [...(owners ?? [])].find(
    (owner) => parameters.length === 0 || !fits(simulation.project, level, owner, parameters[0].types),
  );
  if (stray !== undefined) throw new Refusal(`of: "${stray}" cannot be the first object of "${signature.name}"`);
  const shape = `[${[...parameters.map((each) => each.name), ...(isNumber ? ['value'] : [])].join(', ')}]`;
  const read = new Map<string, { call: Call; value?: number }>();
  for (const [index, row] of rows.entries()) {
    const refusal = (why: string): Refusal => new Refusal(`facts[${index}]: ${why}`);
    const value = isNumber ? row.at(-1) : undefined;
    const objects = isNumber ? row.slice(0, -1) : row;
    if (objects.length !== parameters.length || typeof value === 'string' || (isNumber && value === undefined))
      throw refusal(`"${signature.name}" takes ${shape}`);
    const terms = objects.map((object, at) => {
      const [term, { types }] = [objectName(String(object)), parameters[at]];
      if (!fits(simulation.project, level, term, types)) throw refusal(`there is no ${types.join(' or ')} "${object}"`);
      if (simulation.absent.has(term)) throw refusal(`${term} is not in the world`);
      return term;
    });
    if (owners && !owners.has(terms[0])) throw refusal(`${terms[0]} is not among "of"`);
    const call = { name: signature.name, terms };
    read.set(callText(call), { call, value });
  }
  return read;
}

function suppliedSignature(
  { project }: SiteSimulation,
  written: string,
): { signature: Signature; isNumber: boolean; level: Level } {
  const name = objectName(written);
  const { supplied } = project.settings;
  const level = project.levels[project.levels.length - 1];
  const predicate = level.domain.predicates.find((each) => each.name === name);
  const signature = predicate ?? level.domain.functions.find((each) => each.name === name);
  if (signature && supplied.includes(name)) return { signature, isNumber: !predicate, level };
  if (signature) throw new Refusal(`add "${name}" to "supplied" in alibi.json, so that agents expect it to change`);
  const nearest = nearestName(name, supplied);
  throw new Refusal(`there is no predicate or function "${written}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
}

function objectName(written: string): string {
  return written.trim().toLowerCase().normalize('NFC');
}

const members = new WeakMap<object, Map<string, Set<string>>>();

function fits(project: Project, level: Level, object: string, types: readonly string[]): boolean {
  const known = members.get(cacheKeyOf(project)) ?? new Map<string, Set<string>>();
  members.set(cacheKeyOf(project), known);
  return types.some((type) => {
    const key = `${level.number} ${type}`;
    if (!known.has(key)) {
      const { domain, problem } = level;
      const hierarchy = new TypeHierarchy(domain);
      const objects = [...domain.constants, ...problem.objects].filter((each) => hierarchy.fits(each.types, [type]));
      known.set(key, new Set(objects.map(({ name }) => name)));
    }
    return known.get(key)?.has(object);
  });
}
