import { readTextMap } from '../../../src-main/engine/regions/crowd/maps/text-map';
import { CrowdTerrain } from '../../../src-main/engine/regions/crowd/routes/terrain';
import { randomMap } from './crowds';
import { Dice } from './dice';

/** Two groups in a maze, with settings from all over their ranges. Each must visit `first`, `second` and `third`. */
export function randomCrowd(seed: number, agents: number) {
  const dice = new Dice(seed);
  const map = randomMap(dice, 12, 9);
  const terrain = new CrowdTerrain(readTextMap(map.join('\n')));
  const parts = [...terrain.cells.keys()].map((cell) =>
    [...terrain.cells.keys()].filter(
      (other) => terrain.regionOf(cell) !== 0 && terrain.regionOf(other) === terrain.regionOf(cell),
    ),
  );
  const open = parts.reduce((largest, part) => (part.length > largest.length ? part : largest));
  const anyCell = () => [dice.pick(open)].flatMap((cell) => [cell % 12, Math.floor(cell / 12)]);
  const order = ['first', 'second', 'third'];
  const stations = order.map((name, index) => ({
    name,
    at: dice.several(1, 2, anyCell),
    requires: order.slice(0, index),
    gives: [name],
    seconds: dice.pick([0.2, 1]),
    capacity: dice.pick([1, 3]),
  }));
  const groups = ['a', 'b'].map((name) => ({
    name,
    agents,
    from: anyCell(),
    to: anyCell(),
    goal: ['third'],
    flow: dice.pick([undefined, 2]),
    freedom: dice.pick([1, 3, 20]),
    speed: dice.pick([1.3, [1, 4]]),
    proxemics: dice.pick([0.5, 1, 2]),
  }));
  const [cellSize, bodyRadius] = dice.pick([
    [1, 0.17],
    [1, 0.22],
    [0.8, 0.17],
    [0.5, 0.1],
    [2, 0.3],
  ]);
  return {
    map,
    order,
    settings: {
      cellSize,
      bodyRadius,
      stepSeconds: dice.pick([0.05, 0.1]),
      markers: dice.pick([8, 20]),
      stations,
      groups,
    },
  };
}
