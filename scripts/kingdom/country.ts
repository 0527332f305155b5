import { POPULATIONS, type Population } from './people';

export interface Town {
  name: string;
  position: [x: number, z: number];
  population: Population;
}

const COLUMNS = 10;
const SPACING = 480;
const JITTER = 70;
const STARTS = 'Ash Bram Cold Dun Elder Fox Glim Hart Ivy Kings'.split(' ');
const ENDS = 'ford bury wick stead mere'.split(' ');

/** In rows that run to and fro, so that each town is a neighbour of the one before. */
export const TOWNS: Town[] = Array.from({ length: STARTS.length * ENDS.length }, (_, index) => {
  const row = Math.floor(index / COLUMNS);
  const column = row % 2 === 0 ? index % COLUMNS : COLUMNS - 1 - (index % COLUMNS);
  const x = (column + (row % 2) / 2) * SPACING + JITTER * Math.sin(index * 2.4);
  const z = row * SPACING * 0.9 + JITTER * Math.sin(index * 1.7);
  const name = STARTS[index % STARTS.length] + ENDS[(index + row) % ENDS.length];
  return { name, position: [Math.round(x), Math.round(z)], population: POPULATIONS[index % POPULATIONS.length] };
});

export const TRADERS = 'ansel brisa col dunstan elke fulk greta hamo isolde jory kemp lettice'
  .split(' ')
  .map((name, index) => ({ name: `${name}-carter`, home: TOWNS[4 * index + (index % 2)] }));

function distance({ position: [x, z] }: Town, { position }: Town): number {
  return Math.hypot(x - position[0], z - position[1]);
}

/** Two towns have a road unless a third lies nearer to both, which joins them all. */
export const ROADS = TOWNS.flatMap((from, index) =>
  TOWNS.slice(index + 1)
    .filter((to) => TOWNS.every((via) => Math.max(distance(from, via), distance(via, to)) >= distance(from, to)))
    .map((to) => ({ between: [from.name, to.name] })),
);

/** The observer drifts past each town for most of an hour, and then flies to the next. */
export const TOUR = TOWNS.flatMap(({ position: [x, z] }, hour) => [
  { time: hour * 3600, at: [x - 55, 48, z + 112], lookAt: [x, 16, z] },
  { time: hour * 3600 + 3300, at: [x + 55, 48, z + 112], lookAt: [x, 16, z] },
]);
