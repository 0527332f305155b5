import { POPULATIONS, type Population } from './people';

export interface Town {
  name: string;
  position: [x: number, z: number];
  population: Population;
}

export interface Trader {
  name: string;
  home: Town;
}

const SPACING = 480;
const JITTER = 70;
const STARTS = 'Ash Bram Cold Dun Elder Fox Glim Hart Ivy Kings'.split(' ');
const ENDS = 'ford bury wick stead mere'.split(' ');
const CARTERS = 'ansel brisa col dunstan elke fulk greta hamo isolde jory kemp lettice'.split(' ');
/** The example has a town of each name. A larger kingdom numbers the namesakes. */
export const TOWN_NAMES = STARTS.length * ENDS.length;

function numbered(name: string, round: number): string {
  return round < 1 ? name : `${name}-${Math.floor(round) + 1}`;
}

/** In rows that run to and fro, so that each town is a neighbour of the one before. */
export function townsOf(count: number): Town[] {
  const columns = Math.round(Math.sqrt(2 * count));
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const column = row % 2 === 0 ? index % columns : columns - 1 - (index % columns);
    const x = (column + (row % 2) / 2) * SPACING + JITTER * Math.sin(index * 2.4);
    const z = row * SPACING * 0.9 + JITTER * Math.sin(index * 1.7);
    const end = ENDS[(index + Math.floor(index / STARTS.length)) % ENDS.length];
    const name = numbered(STARTS[index % STARTS.length] + end, index / TOWN_NAMES);
    return { name, position: [Math.round(x), Math.round(z)], population: POPULATIONS[index % POPULATIONS.length] };
  });
}

/** By default there are twelve for every fifty towns. */
export function tradersOf(towns: Town[], count = (CARTERS.length * towns.length) / TOWN_NAMES): Trader[] {
  return Array.from({ length: count }, (_, index) => ({
    name: numbered(`${CARTERS[index % CARTERS.length]}-carter`, index / CARTERS.length),
    home: towns[(4 * index + (index % 2)) % towns.length],
  }));
}

function distance({ position: [x, z] }: Town, { position }: Town): number {
  return Math.hypot(x - position[0], z - position[1]);
}

/** Two towns have a road unless a third lies nearer to both, which joins them all. */
export function roadsOf(towns: Town[]): { between: string[] }[] {
  return towns.flatMap((from, index) =>
    towns
      .slice(index + 1)
      .filter((to) => towns.every((via) => Math.max(distance(from, via), distance(via, to)) >= distance(from, to)))
      .map((to) => ({ between: [from.name, to.name] })),
  );
}

/** The observer drifts past each town for most of an hour, and then flies to the next. */
export function tourOf(towns: Town[]): object[] {
  return towns.flatMap(({ position: [x, z] }, hour) => [
    { time: hour * 3600, at: [x - 55, 48, z + 112], lookAt: [x, 16, z] },
    { time: hour * 3600 + 3300, at: [x + 55, 48, z + 112], lookAt: [x, 16, z] },
  ]);
}
