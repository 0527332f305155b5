import type { GroundLevel } from '../worlds/planning/ground-level';
import { chooseTurn } from '../worlds/planning/turn-choice';
import { Random } from '../worlds/random';

const BATCHES = 16;
const TURNS_IN_A_BATCH = 200;
const BATCH_MILLISECONDS = 10;

/** Milliseconds since some moment. */
export type Clock = () => number;

export interface Saving {
  finer: number;
  coarser: number;
}

/** Microseconds to choose and apply the turns of one world second. The levels take turns, and the best batch counts. */
export function costSaving(fine: GroundLevel, coarse: GroundLevel, clock: Clock): Saving {
  const best = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let batch = 0; batch < BATCHES; batch++) {
    [fine, coarse].forEach((level, index) => {
      best[index] = Math.min(best[index], costOfWorldSecond(level, clock));
    });
  }
  return { finer: best[0], coarser: best[1] };
}

function costOfWorldSecond(level: GroundLevel, clock: Clock): number {
  const random = new Random(1);
  const nobody = new Set<string>();
  const began = clock();
  let state = level.task.initial;
  let turns = 0;
  do {
    state = level.after(state, chooseTurn(level, state, random, nobody));
  } while (++turns < TURNS_IN_A_BATCH && clock() - began < BATCH_MILLISECONDS);
  return (1000 * (clock() - began)) / (turns * level.level.turnSeconds);
}
