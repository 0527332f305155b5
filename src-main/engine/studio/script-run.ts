import { throwIfStopped } from '../base/job';
import { Refusal } from '../base/refusal';
import { readScript } from '../regions/planning/directing/script';
import { ScriptFault, ScriptPlayer } from '../regions/planning/directing/script-player';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { ScriptTurn } from '../regions/planning/site/views';

/**
 * Plays a script to its end, at the coarsest level that can. Where none can, throws the fault of the level that
 * got furthest.
 */
export function playedScript(text: string, file: string, newWorld: () => SiteSimulation): SiteSimulation {
  const script = readScript(text, file);
  const error = script.diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new ScriptFault(error.message, error);
  let furthest: ScriptFault | undefined;
  for (let level = 1; ; level++) {
    const world = newWorld();
    try {
      world.setLevel(level);
      const player = new ScriptPlayer(world, script);
      for (player.makeChanges(); player.unplayed; player.step()) throwIfStopped(world.job);
      return world;
    } catch (fault) {
      if (!(fault instanceof ScriptFault)) throw fault;
      if (!furthest || fault.place.line > furthest.place.line) furthest = fault;
      if (level === world.project.levels.length) throw furthest;
    }
  }
}

/** Runs the turns, up to one whose level cannot be reached. */
export function dictated(world: SiteSimulation, turns: ScriptTurn[]): SiteSimulation {
  for (const { level, calls } of turns) {
    if (world.setLevel(level)) break;
    const found = world.faultOf(calls);
    if (found) throw new Refusal(`turn ${world.history.turnCount + 1}: ${found.fault}`);
    world.proposeEdited({ actions: calls, told: [], resting: [] });
    world.accept();
  }
  return world;
}
