import { readRunFile } from '../../run-file';
import { RUN_FORMAT, type SavedRun, savedRunSchema } from './format';

/** The saved run of one site. */
export type SavedWorld = SavedRun;

export const savedWorldSchema = savedRunSchema;

export function readSavedWorld(text: string): SavedWorld {
  return readRunFile(text, 'planning', RUN_FORMAT, savedWorldSchema);
}

/** The world time that a saved run has reached. */
export function endOfSaved(saved: SavedWorld): number {
  return saved.turns.at(-1)?.end ?? saved.past?.until ?? 0;
}
