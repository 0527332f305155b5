import { factWords, holds, type State } from '../../../../../task/task';
import type { GroundLevel } from '../../level/ground-level';
import type { Claim } from '../search/leg';

const SEVERAL = -1;

/**
 * An agent's actions since its last event: their indices among all actions, and a hash of its state before each one.
 */
interface Trail {
  hash: number;
  places: number[];
  hashes: number[];
}

/**
 * Finds the actions that only bring their agent back to where it was and concern nobody else. One alibi for all these
 * turns can leave them out. Returns their indices over all the turns. It compares hashes, so that alibi must be
 * checked.
 */
export function roundTripsIn(level: GroundLevel, claims: readonly Claim[]): Set<number> {
  const { ledger, lanes } = level;
  const trails = new Map<number, Trail>();
  const trips: { lane: number; places: number[] }[] = [];
  let place = -1;
  for (const { actions, events, before, after } of claims) {
    let event = 0;
    for (const action of actions) {
      const lane = lanes.ofAction[action.index];
      place++;
      if (event < events.length && events[event].coarse === action) {
        event++;
        trails.delete(lane);
        continue;
      }
      let trail = trails.get(lane);
      if (!trail) {
        trail = { hash: 0, places: [], hashes: [] };
        trails.set(lane, trail);
      }
      trail.places.push(place);
      trail.hashes.push(trail.hash);
      const written: number[] = [];
      ledger.pushWrites(action.index, written);
      for (const variable of written) trail.hash ^= hashOf(level, before, variable) ^ hashOf(level, after, variable);
      const start = trail.hashes.indexOf(trail.hash);
      if (start < 0) continue;
      trips.push({ lane, places: trail.places.splice(start) });
      trail.hashes.length = start;
    }
  }
  const entangled = trips.length > 0 ? entangledIn(level, claims) : undefined;
  return new Set(trips.flatMap(({ lane, places }) => (entangled?.has(lane) ? [] : places)));
}

function hashOf({ task }: GroundLevel, state: State, variable: number): number {
  const at = factWords(task) + 2 * (variable - task.facts.length);
  const value =
    variable < task.facts.length ? Number(holds(state, variable)) : state[at] ^ Math.imul(state[at + 1], 31);
  const mixed = Math.imul(Math.imul(variable + 1, 0x9e3779b1) ^ value ^ (value >>> 16), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >> 2;
}

/** Returns the lanes of the agents that write what another touches, or touch what another writes. */
function entangledIn({ ledger, lanes }: GroundLevel, claims: readonly Claim[]): Set<number> {
  const actions = claims.flatMap((claim) => claim.actions);
  const writers = new Map<number, number>();
  const entangled = new Set<number>();
  for (const { index } of actions) {
    const [lane, written] = [lanes.ofAction[index], [] as number[]];
    ledger.pushWrites(index, written);
    for (const variable of written) writers.set(variable, (writers.get(variable) ?? lane) === lane ? lane : SEVERAL);
  }
  for (const { index } of actions) {
    const [lane, touched] = [lanes.ofAction[index], [] as number[]];
    ledger.pushWrites(index, touched);
    ledger.pushReads(index, touched);
    for (const variable of touched) {
      const writer = writers.get(variable) ?? lane;
      if (writer !== lane) entangled.add(lane).add(writer);
    }
  }
  return entangled;
}
