/** Saves a world, and opens a saved run of any format. */

import { z } from 'zod';
import { after, finish, type Paced } from '../../base/paced';
import { Refusal } from '../../base/refusal';
import type { WorldDefinition } from '../../regions/definition';
import { regionNamed } from '../../regions/find-region';
import type { Region } from '../../regions/region';
import { InputLog } from '../input-log';
import { type Origin, World, type WorldOptions } from '../world';
import { migrationOf } from './migrations';
import { parsedRunText, unpackedRun } from './run-text';
import {
  SAVED_RUN_FORMAT,
  type SavedInputs,
  type SavedPresent,
  type SavedRun,
  type SavedState,
  savedRunSchema,
} from './saved-run';

export type RestoreOptions = Omit<WorldOptions, 'seed' | 'mode' | 'inputs'> & {
  /** The region at which an older run of one site goes on, where the project has several. The default is the first. */
  region?: string;
  /** Only a game takes the turns of held sites one by one. For any other host, they are let go. */
  keepsHolds?: boolean;
};

export interface Restored {
  /** A run that must be played again stands at its start, and reaches the saved state by advancing to `time`. */
  world: World;
  time: number;
  /** How the project differs from the run's own, and what could not be carried over to it. */
  notes: string[];
  /** It is false where the inputs were saved for a project that has changed since, so that they play differently. */
  playsAlike: boolean;
}

/** A replay of more steps than this is taken for damage. */
const MOST_REPLAYED_STEPS = 100_000_000;
/** Held sites may lag the clock, but a lag of more steps than this is taken for damage. */
const MOST_STEPS_BEHIND = 1_000_000;

const headSchema = z.object({ kind: z.literal('run'), format: z.number(), world: z.string().default('planning') });

/** A `quick` save leaves out whatever the inputs can rebuild. Packing a large map takes up to a second. */
export function saveWorld(world: World, { quick = false } = {}): SavedRun {
  const { definition, inputs } = world;
  world.catchUp();
  if (!definition.saving.commands) return finish(savingWorld(world));
  const present = quick ? undefined : finish(savingPresent(world));
  return {
    ...headOf(world),
    fingerprint: definition.fingerprint,
    inputs: [...inputs.entries],
    end: inputs.end,
    present: present?.regions.every(({ state }) => state !== undefined) ? present : undefined,
  };
}

/** Saves a world that is saved as its state alone, as it is now. It may go on while the work is done. */
export function savingWorld(world: World): Paced<SavedState> {
  const [head, isPart] = [headOf(world), world.definition.isPart || undefined];
  return after(savingPresent(world), (present) => ({ ...head, ...present, isPart }));
}

function headOf({ definition, seed, mode, time }: World) {
  const { kind, name: project } = definition;
  return { format: SAVED_RUN_FORMAT, kind: 'run', world: kind, project, seed, mode, time } as const;
}

function savingPresent(world: World): Paced<SavedPresent> {
  const shared = new Map<string, number>();
  const share = (text: string): number => shared.get(text) ?? shared.set(text, shared.size).size - 1;
  const works = world.regions.map((region) => {
    const work = region.saving?.(share, world.isHeld(region) ? region.time : world.time);
    return { name: region.name, work, state: work ? undefined : region.save?.(share) };
  });
  const { time: _, ...state } = world.state();
  const maps = world.maps.save();
  const events = world.pendingEvents.length > 0 ? [...world.pendingEvents] : undefined;
  return (function* () {
    const regions: SavedPresent['regions'] = [];
    for (const [index, { name, work, state: own }] of works.entries())
      regions.push({ name, ...state.regions[index], state: work ? yield* work : own });
    return { ...state, regions, maps, shared: shared.size > 0 ? [...shared.keys()] : undefined, events };
  })();
}

/** Reads a saved run for a project, or throws a `Refusal` that says what the text is instead. */
export function readSavedRun(text: string, definition: WorldDefinition): SavedRun {
  const value = parsedRunText(text);
  const head = headSchema.safeParse(value).data;
  if (!head) throw new Refusal('this is not a saved run');
  const kind = head.world === 'sites' ? 'planning' : head.world;
  if (kind !== definition.kind)
    throw new Refusal(`this is a run of a ${kind} world, not of a ${definition.kind} world`);
  if (head.format > SAVED_RUN_FORMAT) {
    throw new Refusal(
      `this run has format ${head.format}, and this version of Alibi Studio reads only formats 1 to ${SAVED_RUN_FORMAT}`,
    );
  }
  const result = (head.format === SAVED_RUN_FORMAT ? savedRunSchema(definition) : migrationOf(head.world)).safeParse(
    unpackedRun(value as object),
  );
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Refusal(`this run is damaged at ${z.core.toDotPath(path)}: ${message}`);
}

/** Opens a saved run. Where the project is unchanged, it goes on exactly as the saved one would have. */
export function restoreWorld(definition: WorldDefinition, saved: SavedRun, given: RestoreOptions = {}): Restored {
  const { seed, mode, time } = saved;
  const options = { ...given, seed, mode };
  if ('regions' in saved)
    return { ...fromState(partFor(definition, saved, given), saved, options), time, playsAlike: true };
  const playsAlike = saved.fingerprint === definition.fingerprint;
  const resumed = playsAlike ? fromPresent(definition, saved, options) : undefined;
  if (!resumed && saved.end > MOST_REPLAYED_STEPS * definition.longestStep)
    throw new Refusal(`this run is damaged, or too long to play again: it ends at ${saved.end} s`);
  const world = resumed ?? new World(definition, { ...options, inputs: { entries: saved.inputs, end: saved.end } });
  return { world, time, notes: [], playsAlike };
}

/** Gives nothing unless every region can use its saved state. */
function fromPresent(definition: WorldDefinition, saved: SavedInputs, options: WorldOptions): World | undefined {
  const { present, time, inputs: entries, end } = saved;
  if (present?.regions.length !== definition.regions.length) return undefined;
  const log = new InputLog(Number.POSITIVE_INFINITY, { entries, end });
  log.passUntil(time);
  let isWhole = true;
  const world = new World(definition, options, {
    state: { ...present, time },
    log,
    events: present.events,
    region(index, own) {
      const restored = definition.regions[index].restore?.(present.regions[index].state, own, present.shared ?? []);
      isWhole &&= restored !== undefined;
      return restored?.region;
    },
  });
  if (!isWhole) return undefined;
  requireOnTime(world);
  return world;
}

function requireOnTime({ regions, time, definition }: World): void {
  const latest = regions.reduce((most, region) => Math.max(most, region.time), 0);
  const stepsBehind = (time - latest) / definition.longestStep;
  if (stepsBehind < -1 || stepsBehind > MOST_STEPS_BEHIND)
    throw new Refusal(`this run is damaged: its clock is at ${time} s, and its history ends at ${latest} s`);
}

function partFor(definition: WorldDefinition, saved: SavedState, { region }: RestoreOptions): WorldDefinition {
  if (!saved.isPart) return definition;
  return definition.only?.(saved.regions[0].name || (region ?? definition.regions[0].name)) ?? definition;
}

function fromState(
  definition: WorldDefinition,
  saved: SavedState,
  options: WorldOptions & RestoreOptions,
): { world: World; notes: string[] } {
  const { origin, notesOn } = carriedOver(definition, saved, options);
  const world = new World(definition, options, origin);
  requireOnTime(world);
  return { world, notes: notesOn(world) };
}

/**
 * What a world of a project goes on from, given a saved state. `earlier` are the regions that were saved, if they still
 * run. Call `notesOn` once the world has gone on.
 */
export function carriedOver(
  definition: WorldDefinition,
  saved: SavedState,
  { keepsHolds, earlier }: { keepsHolds?: boolean; earlier?: readonly Region[] },
): { origin: Origin; notesOn(world: World): string[] } {
  // The one region of a project may be named after the project, which may have been renamed.
  const isAlone = definition.regions.length === 1 && saved.regions.length === 1;
  const found = definition.regions.map(({ name }) => (isAlone ? saved.regions[0] : regionNamed(saved.regions, name)));
  if (!found.some(Boolean))
    throw new Refusal(`this run is of "${saved.project}", and has none of this project's sites`);
  const late = saved.regions.find(({ detail }) => detail && detail.memory.time > saved.time);
  if (late) throw new Refusal(`this run is damaged: ${late.name} was seen after the run's end`);

  const notes = saved.regions
    .filter((region) => !found.includes(region))
    .map(({ name }) => `the project no longer has the site ${name}, so it is left out`);
  const sitesByNote = new Map<string, string[]>();
  const origin: Origin = {
    state: { ...saved, regions: found.map((each) => each && { ...each, isHeld: keepsHolds && each.isHeld }) },
    events: saved.events,
    maps: saved.maps,
    region(index, own) {
      const { name, restore } = definition.regions[index];
      const was = found[index];
      const restored = was && restore?.(was.state, own, saved.shared ?? [], earlier?.[saved.regions.indexOf(was)]);
      if (!restored) notes.push(`${name} is new, and runs from the start until it has caught up`);
      for (const note of restored?.notes ?? []) sitesByNote.set(note, [...(sitesByNote.get(note) ?? []), name]);
      return restored?.region;
    },
  };
  const notesOn = (world: World): string[] => {
    for (const [note, sites] of sitesByNote) notes.push(isAlone ? note : `${sites.join(', ')}: ${note}`);
    const travellers = new Set(world.travel.travellers.map(({ traveller }) => traveller.name));
    for (const { name } of saved.travellers) if (!travellers.has(name)) notes.push(`${name} is no longer a traveller`);
    return [...notes, ...world.maps.notes];
  };
  return { origin, notesOn };
}
