import { throwIfStopped } from '../../../jobs/job';
import type { ScriptTurn } from '../../views';
import { dictatedTurn } from '../dictation';
import type { PlanningWorld } from '../planning-world';
import { readScript } from '../script';
import { ScriptFault, ScriptPlayer } from '../script-player';

/**
 * Plays a script to its end, at the coarsest level that can. Where none can, throws the fault of the level that
 * got furthest.
 */
export function playedScript(text: string, file: string, newWorld: () => PlanningWorld): PlanningWorld {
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
      if (level === world.ground.levels.length) throw furthest;
    }
  }
}

/** Runs the turns, up to one whose level cannot be reached. */
export function dictated(world: PlanningWorld, turns: ScriptTurn[]): PlanningWorld {
  for (const { level, calls } of turns) {
    if (world.setLevel(level)) break;
    const dictation = dictatedTurn(world.running, world.state, calls);
    if ('fault' in dictation) throw new Error(`turn ${world.history.roots.length + 1}: ${dictation.fault}`);
    world.step(dictation.actions);
  }
  return world;
}
