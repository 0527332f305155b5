/** Worlds of one site that have played what a designer wrote or a planner found. */

import { throwIfStopped } from '../../base/job';
import { Refusal } from '../../base/refusal';
import { readScript } from '../../regions/planning/directing/script';
import { CallRefusal } from '../../regions/planning/region/site-commands';
import { SiteRegion } from '../../regions/planning/region/site-region';
import type { ScriptTurn } from '../../regions/planning/site/views';
import { ScriptFault, ScriptPlayer } from '../../world/script-player';
import type { World } from '../../world/world';

/**
 * Plays a script to its end at the coarsest level that can, and then holds the next finer level. Where no level can,
 * it throws the fault of the level that got furthest.
 */
export function playedScript(text: string, file: string, newWorld: () => World): World {
  const script = readScript(text, file);
  const error = script.diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new ScriptFault(error.message, error);
  let furthest: ScriptFault | undefined;
  for (let level = 1; ; level++) {
    const world = newWorld();
    const site = onlySite(world);
    const finest = world.definition.levelNames.length;
    try {
      pin(world, level);
      const player = new ScriptPlayer(world, site, script);
      for (player.makeChanges(); player.unplayed; player.step()) throwIfStopped(site.simulation.job);
      pin(world, Math.min(level + 1, finest));
      return world;
    } catch (fault) {
      if (!(fault instanceof ScriptFault)) throw fault;
      if (!furthest || fault.place.line > furthest.place.line) furthest = fault;
      if (level === finest) throw furthest;
    }
  }
}

/** Runs the turns, up to one whose level cannot be reached, and then holds the world at `thenLevel`. */
export function dictated(world: World, turns: ScriptTurn[], thenLevel = turns.at(-1)?.level ?? 1): World {
  const site = onlySite(world);
  for (const [index, { level, calls }] of turns.entries()) {
    pin(world, level);
    if (site.simulation.failure) break;
    try {
      world.command(site, 'dictate', { calls });
    } catch (error) {
      throw error instanceof CallRefusal ? new Refusal(`turn ${index + 1}: ${error.message}`) : error;
    }
    world.advanceTo(site.stepEnd);
  }
  pin(world, thenLevel);
  return world;
}

function onlySite(world: World): SiteRegion {
  const site = world.region();
  if (!(site instanceof SiteRegion)) throw new Refusal(`a ${world.definition.kind} world plays no scripts`);
  return site;
}

function pin(world: World, level: number): void {
  world.apply({ kind: 'pin', region: 0, level });
}
