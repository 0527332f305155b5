/** How a traveller leaves and enters one site. Each throws a `Refusal`, and changes nothing, where an alibi is lacking. */

import { Refusal } from '../../base/refusal';
import { type Call, callText, type Effect, type Problem } from '../../pddl/model';
import { printEffect } from '../../pddl/printing/print';
import { substituteCondition, substituteEffect } from '../../pddl/substitute';
import { simpleEffects } from '../../pddl/walk';
import { partialCondition } from '../../project/embedded-pddl';
import { type LevelCondition, type Project, SELF, type SiteDefinition } from '../../project/project';
import { givingOf } from '../../project/travellers';
import { vocabularyOf } from '../../project/vocabulary';
import { recordChange } from '../../regions/planning/directing/directing';
import { failureView } from '../../regions/planning/inspection/turn-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import type { SiteRun } from './site-run';

export type Belongings = Pick<Problem, 'facts' | 'values'>;

const exitConditions = new WeakMap<object, Map<string, LevelCondition>>();

/**
 * What must hold for the traveller to leave or, with `SELF` for its name, for any. Sites that share it get the same
 * object, and so what is built from it.
 */
export function exitCondition({ leaves, project }: SiteDefinition, name: string): LevelCondition | undefined {
  if (!leaves) return undefined;
  const known = exitConditions.get(leaves) ?? new Map<string, LevelCondition>();
  const condition =
    known.get(name) ?? partialCondition(substituteCondition(leaves, new Map([[SELF, name]])), project.levels);
  exitConditions.set(leaves, known.set(name, condition));
  return condition;
}

/** Asks the levels that know the latest turn. Finer ones will be held to it in their alibis. */
export function isReadyToLeave({ site, world }: SiteRun, name: string): boolean {
  const condition = exitCondition(site, name);
  return !world.isBusy(name) && (!condition || world.holdsAsFarAsKnown(condition));
}

function ownerOf({ life, settings }: Project, { name, terms }: Call): string | undefined {
  return settings.travel.carries.includes(name)
    ? terms.find((term) => life.travellers.names.includes(term))
    : undefined;
}

/** What a traveller at this site has. It finds alibis where the running level has no word for some of it. */
export function belongingsOf(world: SiteSimulation, name: string): Belongings {
  const { project } = world;
  const named = world.changeableAbout(name);
  const isOwned = (call: Call): boolean => ownerOf(project, call) === name;
  const [facts, numbers] = [named.facts.filter(isOwned), named.numbers.filter(isOwned)];
  const level = project.levels.slice(world.level - 1, -1).find((each) => {
    const words = vocabularyOf(each);
    return facts.every((fact) => words.hasBasicFact(fact)) && numbers.every((fluent) => words.hasNumber(fluent));
  });
  const number = level?.number ?? project.levels.length;
  const failure = number > world.level ? world.lookBack(number) : undefined;
  if (failure) throw new Refusal(`this needs level ${number}, but ${failureView(world, failure).message}`);
  const state = world.present(number);
  return {
    facts: facts.filter((fact) => state.has(fact)),
    values: numbers
      .map((fluent) => ({ fluent, value: state.value(fluent) }))
      .filter(({ value }) => Number.isFinite(value)),
  };
}

/** Takes the traveller out of the site, with every fact about it that can change. Gives what it carries away. */
export function leave({ site, world }: SiteRun, name: string, towards: string): { turn: SiteTurn; taken: Belongings } {
  const { time } = world.history;
  const condition = exitCondition(site, name);
  const depart = (): { turn: SiteTurn; taken: Belongings } => {
    const taken = belongingsOf(world, name);
    const parts = [
      ...erasing(world, name),
      ...givingOf({ facts: [], values: taken.values.map(({ fluent }) => ({ fluent, value: 0 })) }),
    ];
    const told = condition && { condition: condition.text, heldAt: time };
    const effect = printEffect({ kind: 'and', parts });
    return { turn: recordChange(world, { kind: 'retire', name, site: towards, effect, ...told }), taken };
  };
  return condition ? world.boundBy({ time, condition }, depart) : depart();
}

/** Brings the traveller in. Gives the belongings that this site's problem has no objects for, which stay packed. */
export function enter(
  { site, world }: SiteRun,
  name: string,
  from: string,
  pack: Belongings,
): { turn: SiteTurn; packed: Belongings } {
  const { levels, settings } = site.project;
  const words = vocabularyOf(levels[levels.length - 1]);
  const part = (isStated: boolean): Belongings => ({
    facts: pack.facts.filter((fact) => words.hasBasicFact(fact) === isStated),
    values: pack.values.filter(({ fluent }) => words.hasNumber(fluent) === isStated),
  });
  const arrival = site.arrives ? [substituteEffect(site.arrives, new Map([[SELF, name]]))] : [];
  // At the start the pack also holds where its home's problem places the traveller, which goes before `arrives`.
  const placed = new Set(pack.facts.map((fact) => fact.name).filter((each) => !settings.travel.carries.includes(each)));
  const placing = arrival
    .flatMap((effect) => (effect.kind === 'and' ? effect.parts : [effect]))
    .filter((effect) => !(effect.kind === 'add' && placed.has(effect.atom.name)));
  const effect = printEffect({
    kind: 'and',
    parts: [...(from === site.name ? [] : undoingAbsence(world, name, pack)), ...placing, ...givingOf(part(true))],
  });
  return { turn: recordChange(world, { kind: 'spawn', name, site: from, effect }), packed: part(false) };
}

/** An effect for everybody also reaches the traveller's stand-in while it is away, which must not count. */
function undoingAbsence(world: SiteSimulation, name: string, pack: Belongings): Effect[] {
  const { project } = world;
  const level = project.levels[project.levels.length - 1];
  const reaching = [
    ...project.life.rules.flatMap(({ effect }) => effect.parts),
    ...level.domain.actions.flatMap(({ effect }) => simpleEffects(effect)).filter(({ variables }) => variables.length),
  ];
  const added = reaching.flatMap(({ effect }) => (effect.kind === 'add' ? effect.atom.name : []));
  const brought = new Set(pack.values.map(({ fluent }) => callText(fluent)));
  const values = world
    .changeableAbout(name)
    .numbers.filter((fluent) => ownerOf(project, fluent) === name && !brought.has(callText(fluent)))
    .map((fluent) => ({ fluent, value: 0 }));
  return [
    ...erasing(world, name, new Set([...added, ...project.settings.travel.carries])),
    ...givingOf({ facts: [], values }),
  ];
}

/** Deletes the facts about a traveller that can change, or those of some predicates. */
function erasing(world: SiteSimulation, name: string, predicates?: ReadonlySet<string>): Effect[] {
  return world
    .changeableAbout(name)
    .facts.filter((fact) => (predicates?.has(fact.name) ?? true) && (ownerOf(world.project, fact) ?? name) === name)
    .map((atom) => ({ kind: 'delete', atom }));
}
