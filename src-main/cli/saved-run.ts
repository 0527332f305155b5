import { Refusal } from '../engine/base/refusal';
import { readTextFile } from '../files/read';
import { CommandFailure, printNote } from './output';

/** Restores the run in a file, and prints what could not be carried over. */
export function openSavedRun<World>(path: string, restore: (text: string) => { world: World; notes: string[] }): World {
  try {
    const { world, notes } = restore(readTextFile(path).text);
    for (const note of notes) printNote(`${path}: warning: ${note}`);
    return world;
  } catch (error) {
    throw error instanceof Refusal ? new CommandFailure(`${path}: ${error.message}`) : error;
  }
}
