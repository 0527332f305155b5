/** Writes the crowd project of one quarter. */

import type { Random } from '../../src-main/engine/base/random';
import { CELL_SIZE, type Quarter } from './quarter';
import type { Houses } from './residents';

const SPEED = [1.1, 1.55];
/** Those who visit a stall use only so many doors, since each pair of doors needs a plan. */
const DOORS_OF_SHOPPERS = 10;
const STALLS = [
  { name: 'fish stall', gives: 'fish', who: 'cooks', colour: '#4f9fb8' },
  { name: 'bread stall', gives: 'bread', who: 'shoppers', colour: '#d9a441' },
  { name: 'coffee cart', gives: 'coffee', who: 'idlers', colour: '#a8674a' },
];
const SHARE_OF_A_STALL = 0.08;

export function crowdOf(name: string, quarter: Quarter, houses: Houses, extras: number, random: Random): object {
  const { doors, gate, market, green, quay, water, stalls } = quarter;
  const buildings = [...houses.homes, ...houses.offices, ...houses.taverns];
  const common = { speed: SPEED, repeat: true, scattered: true };
  const customers = Math.round(SHARE_OF_A_STALL * extras);
  const walkers = extras - STALLS.length * customers;
  const [homes, others] = [doors.slice(0, houses.homes.length), doors.slice(houses.homes.length)];
  return {
    format: 1,
    kind: 'crowd',
    name,
    map: 'map.txt',
    cellSize: CELL_SIZE,
    places: [
      { name: 'gate', at: [gate] },
      { name: 'market', at: [market], station: STALLS[1].name },
      { name: 'green', at: [green] },
      { name: 'quay', at: [quay] },
      ...buildings.map((building, at) => ({ name: building, at: [doors[at]], indoors: true })),
    ],
    stations: STALLS.map(({ name, gives }, at) => ({ name, at: stalls[at], gives: [gives], seconds: 6, capacity: 4 })),
    groups: [
      {
        name: 'commuters',
        agents: Math.ceil(walkers / 2),
        from: homes,
        to: others,
        mode: 'astar',
        ...common,
        colour: '#6f7f99',
      },
      {
        name: 'homecomers',
        agents: Math.floor(walkers / 2),
        from: others,
        to: homes,
        mode: 'astar',
        ...common,
        colour: '#8a8f7a',
      },
      ...STALLS.map(({ who, gives, colour }) => {
        const own = random.shuffled(doors).slice(0, DOORS_OF_SHOPPERS);
        return { name: who, agents: customers, from: own, to: own, goal: [gives], ...common, colour };
      }),
    ],
    aggregation: { lowWalls: [water] },
    observer: { range: 120 },
  };
}
