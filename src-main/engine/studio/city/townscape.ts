/** Lays the scenery of all maps into the world. */

import { areaOf, type CellArea, cellsIn } from '../../regions/crowd/maps/grid';
import { rectangle, shapesOf } from '../../regions/map/shapes';
import type { Bounds } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import type { PlacedMap, SiteMap } from '../../regions/planning/maps/world-maps';
import { overlap } from './bounds';
import { cellsOfAll, isWater, LOW, lotsOf, OPEN, rectanglesOf, wallBeside } from './floors';
import { roadsideOf } from './roadside';
import type { CityMap, Townscape } from './views';

/** All in metres. */
const SIZES = { lowWall: 0.9, sea: 3000, widestDoor: 2.4 };

export type FlooredMap = CityMap & Required<Pick<CityMap, 'floor'>>;

export function townscapeOf(crowds: [SiteMap, FlooredMap][], roads: PlacedMap | undefined): Townscape {
  const maps = crowds.map(([, map]) => map);
  const streets = roads?.scenario.scenery(roads.scenario.layout.bounds);
  const parts = crowds.map(([own, map]) => partsOf(own, map));
  const basins = parts.flatMap(({ basins: own }, at) => own.map((basin) => ({ basin, map: maps[at] })));
  const waters = basins.map(({ basin, map }) => {
    const sea = runningOut(basin, map.bounds);
    const floods = maps.some((each) => hasFloorIn(each, sea)) || (roads && overlap(sea, roads.scenario.layout.bounds));
    return floods ? basin : sea;
  });
  const roadside = roadsideOf(
    streets?.solids ?? [],
    maps.map(({ bounds }) => bounds),
  );
  const lowWalls = parts.flatMap((part) => part.lowWalls);
  return {
    scenery: {
      patches: streets?.patches ?? [],
      solids: [
        { role: 'water', height: 0, shapes: shapesOf(waters.map(outlineOf)) },
        { role: 'wall', height: SIZES.lowWall, shapes: shapesOf(lowWalls.map(outlineOf)) },
      ],
    },
    lots: [...parts.flatMap(({ lots }) => lots.map((lot) => ({ corners: outlineOf(lot) }))), ...roadside.lots],
    pavements: roadside.pavements,
    doors: parts.flatMap(({ doors }) => doors),
    stalls: parts.flatMap(({ stalls }) => stalls),
    squares: parts.flatMap(({ squares }) => squares),
    basins: basins.map(({ basin }) => basin),
    waters,
  };
}

function partsOf({ scenario: { settings } }: SiteMap, { floor, origin }: FlooredMap) {
  const { cellSize, columns } = floor;
  const pointAt = (column: number, row: number): Point => [origin[0] + column * cellSize, origin[1] + row * cellSize];
  const inWorld = ([left, top, right, bottom]: CellArea): Bounds => ({
    min: pointAt(left, top),
    max: pointAt(right + 1, bottom + 1),
  });
  const wet = cellsOfAll(
    floor,
    settings.aggregation.lowWalls.map(areaOf).filter((area) => isWater(area, cellSize)),
  );
  const [water, dry] = [new Uint8Array(floor.cells.length), floor.cells.slice()];
  for (const cell of wet) [water[cell], dry[cell]] = [floor.cells[cell], OPEN];
  const areasOf = (indoors: boolean): CellArea[] =>
    settings.places.flatMap((place) => (place.indoors === indoors ? place.at.map(areaOf) : []));
  const doors = areasOf(true).flatMap((area) => {
    const { step, degrees, cells } = wallBeside(floor, area);
    if (cells.length === 0) return [];
    const middle = cells[cells.length >> 1];
    const at = pointAt((middle % columns) + 0.5 + step[0] / 2, Math.floor(middle / columns) + 0.5 + step[1] / 2);
    return { at, heading: degrees + 180, width: Math.min(cells.length * cellSize, SIZES.widestDoor) };
  });
  const stalls = settings.stations.flatMap(({ at }, station) =>
    at.map(areaOf).map((area) => {
      const { degrees, cells } = wallBeside(floor, area);
      const middle = pointAt((area[0] + area[2] + 1) / 2, (area[1] + area[3] + 1) / 2);
      return { at: middle, heading: cells.length > 0 ? degrees + 180 : 90, station };
    }),
  );
  return {
    lots: lotsOf(floor, cellSize).map(inWorld),
    basins: rectanglesOf({ ...floor, cells: water }, LOW).map(inWorld),
    lowWalls: rectanglesOf({ ...floor, cells: dry }, LOW).map(inWorld),
    squares: areasOf(false).map(inWorld),
    doors,
    stalls,
  };
}

/** Water that reaches the edge of its map goes on beyond it. */
function runningOut({ min, max }: Bounds, map: Bounds): Bounds {
  return {
    min: min.map((metres, axis) => (metres <= map.min[axis] ? metres - SIZES.sea : metres)) as Point,
    max: max.map((metres, axis) => (metres >= map.max[axis] ? metres + SIZES.sea : metres)) as Point,
  };
}

function hasFloorIn({ floor, origin, bounds }: FlooredMap, area: Bounds): boolean {
  if (!overlap(area, bounds)) return false;
  const [[left, top], [right, bottom]] = [area.min, area.max].map((corner) =>
    corner.map((metres, axis) => Math.round((metres - origin[axis]) / floor.cellSize)),
  );
  const within: CellArea = [
    Math.max(left, 0),
    Math.max(top, 0),
    Math.min(right, floor.columns) - 1,
    Math.min(bottom, floor.rows) - 1,
  ];
  if (within[2] < within[0] || within[3] < within[1]) return false;
  return cellsIn(floor, [within]).some((cell) => floor.cells[cell] !== LOW);
}

function outlineOf({ min, max }: Bounds): Point[] {
  return rectangle(...min, ...max);
}
