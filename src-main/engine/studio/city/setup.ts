import { atan2 } from '../../base/maths';
import { areaOf, type CellArea } from '../../regions/crowd/maps/grid';
import type { Layout, Look } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import type { PlacedMap, SiteMap } from '../../regions/planning/maps/world-maps';
import type { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import { boundsOf } from './bounds';
import { floorOf, OPEN } from './floors';
import { type FlooredMap, townscapeOf } from './townscape';
import type { CityMap, CitySetup, Stand } from './views';

const NAMED_LOOK: Look = { name: 'named people', shape: 'person', length: 0.27, width: 0.41 };
/** A frame holds a look in one byte. Further looks are drawn as the first of their shape. */
const MOST_LOOKS = 100;
/** A site without a crowd map is looked at from this many metres, and takes as much room around its centre. */
const SITE_METRES = 30;

/** The maps come in the order of `Maps.all`. */
export function citySetup({ maps: { crowds, roads }, project, regions }: PlanningDefinition): CitySetup {
  const isRun = ({ name }: { name: string }): boolean => regions.some((region) => region.name === name);
  const floored = [...crowds.values()].filter(isRun).map((own): [SiteMap, FlooredMap] => {
    const { model, settings } = own.scenario;
    return [own, { ...cityMap(own), site: own.name, floor: { ...floorOf(model), cellSize: settings.cellSize } }];
  });
  const maps = [...floored.map(([, map]) => map), ...(roads ? [cityMap(roads)] : [])];
  const sites = project.geography.sites.filter(isRun).map(({ name, position: [x, y] }) => {
    const found = floored.find(([, map]) => map.site === name);
    const stand: Stand = found ? standOn(...found) : { at: [x, y + SITE_METRES], heading: -90 };
    const { min, max } = found?.[1].bounds ?? boundsOf([[x, y]]);
    return { name, centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2] as Point, stand };
  });
  const corners = [
    ...maps.map(({ bounds }) => bounds),
    ...sites.flatMap(({ name, centre }) => (crowds.has(name) ? [] : boundsOf([centre], SITE_METRES))),
  ].flatMap(({ min, max }) => [min, max]);
  return {
    maps,
    layout: { ...jointLayout(maps), bounds: boundsOf(corners) },
    townscape: townscapeOf(floored, roads),
    sites,
    path: project.settings.observer.path.flatMap(({ at }): Point[] => (at ? [[at[0], at[2]]] : [])),
  };
}

/** The index in the joint layout of each look of a map. */
export function jointLooks(own: Layout, joint: Layout): number[] {
  const { looks } = joint;
  return own.looks.map((look) => {
    const same = looks.findIndex((each) => JSON.stringify(each) === JSON.stringify(look));
    return same < 0
      ? Math.max(
          looks.findIndex(({ shape }) => shape === look.shape),
          0,
        )
      : same;
  });
}

/** The level in the joint layout of a map's own. The finest levels of all maps are one. */
export function jointLevel(level: number, own: readonly string[], joint: readonly string[]): number {
  return level === own.length ? joint.length : level;
}

function cityMap({ name, origin, scenario: { layout, settings } }: PlacedMap): CityMap {
  const [min, max] = [layout.bounds.min, layout.bounds.max].map(([x, y]): Point => [x + origin[0], y + origin[1]]);
  const { range, fieldOfView } = settings.observer;
  return { name, origin, bounds: { min, max }, layout, sight: { range, fieldOfView } };
}

function jointLayout(maps: CityMap[]): Omit<Layout, 'bounds'> {
  const distinct = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] => [
    ...new Map(items.map((item) => [keyOf(item), item])).values(),
  ];
  const layouts = maps.map(({ layout }) => layout);
  const longest = layouts.reduce<string[]>((most, { levels }) => (levels.length > most.length ? levels : most), []);
  const namesAt = (level: number): string[] =>
    layouts.flatMap(({ levels }) => levels.filter((_, at) => jointLevel(at + 1, levels, longest) === level));
  // The last look of a crowd is that of its named people.
  const looks = maps.flatMap(({ layout, floor }) => (floor ? layout.looks.slice(0, -1) : layout.looks));
  return {
    levels: longest.map((_, at) => [...new Set(namesAt(at + 1))].join(' or ')),
    noun: ['body', 'bodies'],
    looks: [...distinct(looks, (look) => JSON.stringify(look)).slice(0, MOST_LOOKS), NAMED_LOOK],
    labels: maps.flatMap(({ layout, origin }) =>
      layout.labels.map(({ text, at }) => ({ text, at: [at[0] + origin[0], at[1] + origin[1]] as Point })),
    ),
    layers: distinct(
      layouts.flatMap(({ layers }) => layers),
      ({ id }) => id,
    ),
    tools: distinct(
      layouts.flatMap(({ tools }) => tools),
      ({ label }) => label,
    ).map((tool) => ({ ...tool, id: tool.label })),
  };
}

/** A spot on the floor that looks across the widest place in the open, or else across the middle of the map. */
function standOn({ scenario: { settings } }: SiteMap, { floor, origin }: FlooredMap): Stand {
  const { columns, rows, cells, cellSize } = floor;
  const widthOf = ([left, top, right, bottom]: CellArea): number => Math.min(right - left, bottom - top);
  const squares = settings.places.flatMap(({ at, indoors }) => (indoors ? [] : at.map(areaOf)));
  const [[left, top, right, bottom] = [0, 0, columns, rows]] = squares.sort(
    (one, other) => widthOf(other) - widthOf(one),
  );
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const [wantedX, wantedY] = [left, y + (bottom - top) / 4];
  let [best, least] = [0, Number.POSITIVE_INFINITY];
  for (let cell = 0; cell < cells.length; cell++) {
    const away = Math.abs((cell % columns) - wantedX) + Math.abs(Math.floor(cell / columns) - wantedY);
    if (cells[cell] === OPEN && away < least) [best, least] = [cell, away];
  }
  const [column, row] = [best % columns, Math.floor(best / columns)];
  return {
    at: [origin[0] + (column + 0.5) * cellSize, origin[1] + (row + 0.5) * cellSize],
    heading: Math.round((atan2(y - row, x - column) * 180) / Math.PI),
  };
}
