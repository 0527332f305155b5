import { z } from 'zod';
import { type SavedGroundedRun, savedGroundedRunSchema } from './grounded-run';
import { LIFTED_FORMAT, type SavedLiftedRun, savedLiftedRunSchema } from './lifted-run';

/** The saved run of one site: format 1 of a `GroundedSimulation`, format 2 of a `LiftedSimulation`. */
export type SavedSimulation = SavedGroundedRun | SavedLiftedRun;

export const savedSimulationSchema = z.discriminatedUnion('format', [savedGroundedRunSchema, savedLiftedRunSchema]);

/** The world time that a saved run has reached. */
export function endOfSaved(saved: SavedSimulation): number {
  if (saved.format === LIFTED_FORMAT) return saved.time;
  return saved.turns.at(-1)?.end ?? saved.past?.until ?? 0;
}
