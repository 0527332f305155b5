import { rectangle, shapesOf } from '../../map/shapes';
import type { Bounds, Layout, Scenery, Shapes } from '../../map/views';
import { AVOID, areaOf, type CellArea, type CellGrid, middleOf, WALL } from '../maps/grid';
import type { CrowdModel } from '../model/model';
import { LEVELS } from '../model/model';

export const AGGREGATION_LAYERS: Layout['layers'] = [
  { id: 'aggregates', label: 'Spread of aggregates' },
  { id: 'events', label: 'Events', shownAtFirst: true },
];

const WALL_HEIGHT = 2.5;
/** A group's own origin that is larger than this share of the map is not worth painting. */
const PAINTED_SHARE = 0.2;

export function layoutOf({ grid, settings }: CrowdModel): Layout {
  const { cellSize, bodyRadius, groups, stations, sources, exits, places, closed } = settings;
  const labels = [...places, ...stations, ...sources, ...exits, ...closed].flatMap(({ name, at }) => {
    const middle = middleOf(areaOf(at[(at.length - 1) >> 1]), cellSize);
    return name ? [{ text: name, at: middle }] : [];
  });
  return {
    bounds: { min: [0, 0], max: [grid.columns * cellSize, grid.rows * cellSize] },
    levels: LEVELS,
    noun: ['person', 'people'],
    looks: groups.map(({ name, colour }) => ({
      name,
      shape: 'person',
      length: 1.6 * bodyRadius,
      width: 2.4 * bodyRadius,
      colour,
    })),
    labels,
    layers: [
      { id: 'routes', label: 'Routes' },
      { id: 'markers', label: 'Markers' },
      { id: 'density', label: 'Density' },
      { id: 'stuck', label: 'Stuck', shownAtFirst: true },
      ...AGGREGATION_LAYERS,
    ],
    tools: [],
  };
}

export function sceneryOf({ grid, settings, groups }: CrowdModel, bounds: Bounds): Scenery {
  const window = cellsWithin(grid, settings.cellSize, bounds);
  const shapes = (areas: CellArea[]): Shapes => {
    const shown = areas.filter((area) =>
      [0, 1].every((axis) => area[axis] <= window[axis + 2] && area[axis + 2] >= window[axis]),
    );
    const distinct = new Map(shown.map((area) => [`${area}`, area]));
    const { cellSize: size } = settings;
    return shapesOf(
      [...distinct.values()].map(([left, top, right, bottom]) =>
        rectangle(left * size, top * size, (right + 1) * size, (bottom + 1) * size),
      ),
    );
  };
  const listed = (list: { at: number[][] }[]): CellArea[] => list.flatMap(({ at }) => at.map(areaOf));
  const isSmall = ([left, top, right, bottom]: CellArea): boolean =>
    (right - left + 1) * (bottom - top + 1) <= PAINTED_SHARE * grid.cells.length;
  const used = (key: 'from' | 'to'): CellArea[] => groups.flatMap((group) => group[key].flatMap(({ areas }) => areas));
  return {
    solids: [{ role: 'wall', height: WALL_HEIGHT, shapes: shapes(blocksOf(grid, WALL, window)) }],
    patches: [
      { role: 'avoid', shapes: shapes(blocksOf(grid, AVOID, window)) },
      { role: 'closed', shapes: shapes(listed(settings.closed)) },
      { role: 'source', shapes: shapes([...listed(settings.sources), ...used('from')].filter(isSmall)) },
      { role: 'exit', shapes: shapes([...listed(settings.exits), ...used('to')]) },
      { role: 'station', shapes: shapes(listed(settings.stations)) },
    ],
  };
}

/**
 * Returns the cells that reach into the bounds. If none do, the area is empty: its right or bottom is the smaller side.
 */
export function cellsWithin({ columns, rows }: CellGrid, cellSize: number, { min, max }: Bounds): CellArea {
  const [left, top] = min.map((metres) => Math.max(Math.floor(metres / cellSize), 0));
  return [
    left,
    top,
    Math.min(Math.floor(max[0] / cellSize), columns - 1),
    Math.min(Math.floor(max[1] / cellSize), rows - 1),
  ];
}

/** The cells of a kind as few rectangles: a run in a row joins an equal one above it. */
function blocksOf({ columns, cells }: CellGrid, kind: number, [left, top, right, bottom]: CellArea): CellArea[] {
  const blocks: CellArea[] = [];
  const lastFrom = new Map<number, CellArea>();
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (cells[row * columns + column] !== kind) continue;
      const first = column;
      while (column < right && cells[row * columns + column + 1] === kind) column++;
      const above = lastFrom.get(first);
      if (above?.[2] === column && above[3] === row - 1) {
        above[3] = row;
      } else {
        blocks.push([first, row, column, row]);
        lastFrom.set(first, blocks[blocks.length - 1]);
      }
    }
  }
  return blocks;
}
