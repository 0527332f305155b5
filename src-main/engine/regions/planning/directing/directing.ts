/**
 * The changes that a designer, a player or a game can make to a running site. Each function checks the user's text,
 * calls the `SiteSimulation`, and throws a `Refusal` with the reason if the change cannot be made.
 */

import { Refusal } from '../../../base/refusal';
import type { Diagnostic } from '../../../pddl/diagnostic';
import type { Effect, TypedName } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { readEffect } from '../../../pddl/reading/read-condition';
import { substituteEffect } from '../../../pddl/substitute';
import { writesOf } from '../../../pddl/walk';
import { isClockFunction } from '../../../project/clock';
import { type Embedded, levelEffect } from '../../../project/embedded-pddl';
import { type Level, SELF } from '../../../project/project';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';
import type { OutsideChange } from '../site/views';
import { refillsFor } from './displacing';
import { areExclusive, partsOf, replacedBy } from './replacing';

/** An error in PDDL that the user wrote. The message includes its place. */
export class TextFault extends Refusal {
  constructor(readonly diagnostic: Diagnostic) {
    super(`at column ${diagnostic.column}: ${diagnostic.message}`);
  }
}

/** Returns the value that was read from the user's text. Throws a `TextFault` if the text had an error. */
export function valueOrThrow<T>({ value, errors }: Embedded<T>): T {
  if (errors.length > 0) throw new TextFault(errors[0]);
  return value;
}

/**
 * Sets facts and numbers by a PDDL effect, which may use the words of any level up to the finest. A fact that has one
 * value at a time loses its old one, and the recorded effect says so.
 */
export function setFacts(simulation: SiteSimulation, text: string): SiteTurn {
  const effect = readChange(simulation, text.trim());
  const implied = impliedBy(simulation, effect);
  const whole =
    implied.length > 0 ? printEffect({ kind: 'and', parts: [...implied, ...partsOf(effect)] }) : text.trim();
  return recordChange(simulation, { kind: 'set', effect: whole });
}

/**
 * Brings in the next free agent of a pool. The pool's `start` is applied first, then `text`, where `?self` is the agent.
 * If both give it a place, or another fact that has one value, `text` wins. `first` is the member to begin looking at.
 */
export function spawnAgent(simulation: SiteSimulation, type: string, text = '(and)', first = 0): SiteTurn {
  const pool = simulation.project.life.pools.get(type.toLowerCase());
  if (!pool) throw new Refusal(`the project has no pool "${type}"`);
  const name = [...pool.members.slice(first), ...pool.members].find((member) => simulation.absent.has(member));
  if (!name)
    throw new Refusal(
      `all ${pool.members.length} agents of the pool "${type}" are in the world; create one to go beyond it`,
    );
  const newcomer = { name, types: [type.toLowerCase()] };
  const effect = printEffect(arrivalEffect(simulation, newcomer, readChange(simulation, text, newcomer)));
  return recordChange(simulation, { kind: 'spawn', name, effect });
}

/** Returns the whole effect of an object's coming: the `start` of its type's pool, and then the user's effect. */
export function arrivalEffect(simulation: SiteSimulation, newcomer: TypedName, effect: Effect): Effect {
  const { project } = simulation;
  const finest = project.levels[project.levels.length - 1];
  const text = project.life.pools.get(newcomer.types[0])?.start?.text;
  const { adds } = writesOf(effect);
  const start = (text === undefined ? [] : partsOf(effectAbout(finest, text, newcomer))).filter(
    (part) => part.kind !== 'add' || !adds.some((fact) => areExclusive(project, fact, part.atom)),
  );
  return { kind: 'and', parts: [...start, ...impliedBy(simulation, effect), ...partsOf(effect)] };
}

/** Returns what else must change for an effect to leave a state that the domain's own actions could have left. */
function impliedBy(simulation: SiteSimulation, effect: Effect): Effect[] {
  const deletes = replacedBy(simulation.project, effect);
  return [...deletes, ...refillsFor(simulation, effect, deletes)];
}

/** Reads the user's effect, with `?self` for a newcomer. Refuses one that gives something to an absent agent. */
function readChange({ project, absent }: SiteSimulation, text: string, newcomer?: TypedName): Effect {
  const { levels } = project;
  valueOrThrow(levelEffect(text, levels, newcomer && [{ ...newcomer, name: SELF }]));
  const effect = effectAbout(levels[levels.length - 1], text, newcomer);
  requirePresent(absent, effect, newcomer);
  return effect;
}

export function requirePresent(absent: ReadonlySet<string>, effect: Effect, newcomer?: TypedName): void {
  const { adds, numbers } = writesOf(effect);
  const missing = [...adds, ...numbers]
    .flatMap(({ terms }) => terms)
    .find((term) => absent.has(term) && term !== newcomer?.name);
  if (missing) throw new Refusal(`${missing} is not in the world`);
}

function effectAbout({ domain, problem }: Level, text: string, newcomer: TypedName | undefined): Effect {
  const { model } = readEffect(text, '', domain, problem.objects, newcomer && [{ ...newcomer, name: SELF }]);
  return newcomer ? substituteEffect(model, new Map([[SELF, newcomer.name]])) : model;
}

/** Takes an agent out of the site, and deletes every fact about it that can change. */
export function retireAgent(simulation: SiteSimulation, agent: string): SiteTurn {
  const name = agent.toLowerCase().normalize('NFC');
  const agents = simulation.agentsAt(simulation.project.levels.length);
  if (!agents.includes(name) || simulation.absent.has(name))
    throw new Refusal(`there is no agent "${agent}" in the world`);
  if (simulation.project.life.travellers.names.includes(name))
    throw new Refusal(`${name} is a traveller, and leaves only for another site`);
  const { facts } = simulation.changeableAbout(name);
  return recordChange(simulation, {
    kind: 'retire',
    name,
    effect: printEffect({ kind: 'and', parts: facts.map((atom) => ({ kind: 'delete', atom })) }),
  });
}

/** Checks the text of a change, and applies it. */
export function recordChange(simulation: SiteSimulation, outside: OutsideChange & { effect: string }): SiteTurn {
  requireNoProposal(simulation);
  const { project } = simulation;
  const effect = valueOrThrow(levelEffect(outside.effect, project.levels));
  const { clock } = project.settings;
  if (effect.parts.some((part) => part.effect.kind === 'numeric' && isClockFunction(part.effect.fluent.name, clock)))
    throw new Refusal('only time moves the clock');
  return simulation.applyChange(outside, effect);
}

export function requireNoProposal({ proposal }: SiteSimulation): void {
  if (proposal) throw new Refusal('accept or deny the proposed turn first');
}
