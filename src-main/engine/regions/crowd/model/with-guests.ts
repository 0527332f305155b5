import { areaOf, cellsIn, WALL } from '../maps/grid';
import { CrowdTerrain } from '../routes/terrain';
import type { CrowdGroup, CrowdModel, Target } from './model';
import { originOf } from './origin';
import { groupSchema } from './schema';

/** The spread of free walking speeds among adults, in metres a second. */
const SPEEDS = [1.15, 1.5];

/** Adds a group of so many guests, whose destinations are the map's places. Each place must have an open cell. */
export function withGuests(model: CrowdModel, agents: number): CrowdModel {
  const { settings, grid, groups, targets, population } = model;
  const places = settings.places.map(({ name, at }, index): Target => {
    const areas = at.map(areaOf);
    return { name, areas, index: targets.length + index, cell: areas[0][1] * grid.columns + areas[0][0] };
  });
  const isBarred = ({ settings: { name } }: CrowdGroup): boolean => settings.closed.some(({ to }) => to.includes(name));
  const terrain = groups.find((group) => !isBarred(group))?.terrain ?? new CrowdTerrain(grid);
  const [{ name: first }] = places;
  const guests: CrowdGroup = {
    index: groups.length,
    settings: groupSchema.parse({ name: 'named people', agents, from: first, to: first, needs: [], speed: SPEEDS }),
    terrain,
    from: places.map((place) => {
      const open = cellsIn(terrain, place.areas).filter((cell) => terrain.cells[cell] !== WALL);
      return originOf(place, open, terrain, [place]);
    }),
    to: places,
    start: 0,
    chances: [],
    goal: { yes: 0, no: 0 },
    needs: 0,
    has: settings.resources.map(() => [0, 0]),
    firstPerson: population,
  };
  return {
    ...model,
    settings: { ...settings, groups: [...settings.groups, guests.settings] },
    targets: [...targets, ...places],
    groups: [...groups, guests],
    guests,
    population: population + agents,
  };
}
