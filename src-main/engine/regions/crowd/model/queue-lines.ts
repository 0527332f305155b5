import { hypot } from '../../../base/maths';
import type { Point } from '../../observer';
import { type CellGrid, columnAndRow, isWall } from '../maps/grid';
import { MOVE_X, MOVE_Y } from '../routes/terrain';
import type { CrowdModel, Target } from './model';

/** The metres between two who queue, wide enough for others to cross the line. */
const QUEUE_SPACING = 0.75;
/** Nobody waits in a passage of fewer metres than these, or in its mouth. */
const NARROW = 1.5;
const MOST_SPOTS = 40;
const WAYS = ['right', 'down', 'left', 'up'];

export interface QueueLine {
  /** Where the people in the queue stand, from its front to its back. */
  spots: Point[];
  /** The length of the line in metres, for each number of people waiting. */
  lengths: number[];
}

/**
 * Lays out the queue of each target. A line runs straight, turns before walls and other lines, and leaves doors free.
 */
export function queueLines(model: CrowdModel): QueueLine[] {
  const { grid, settings, targets } = model;
  const { cellSize } = settings;
  const stops = targets.filter(({ station }) => station);
  const taken = new Set(stops.map(({ cell }) => cell));
  const runFrom = ([column, row]: Point, way: number): number => {
    let run = 0;
    for (; run < MOST_SPOTS; run++) {
      const [x, y] = [column + (run + 1) * MOVE_X[way], row + (run + 1) * MOVE_Y[way]];
      if (isWall(grid, x, y) || taken.has(y * grid.columns + x)) break;
    }
    return run;
  };
  const lines = stops.map((stop) => {
    const corner = columnAndRow(grid, stop.cell);
    return { corners: [corner], way: firstWay(model, stop, (way) => runFrom(corner, way)) };
  });
  // All grow a cell at a time, so that none takes the room in front of another station.
  for (let length = 0; length * cellSize < (MOST_SPOTS + 1) * QUEUE_SPACING; length++) {
    for (const line of lines) {
      const end = line.corners[line.corners.length - 1];
      if (runFrom(end, line.way) < 2) {
        const navigation = [line.way, (line.way + 1) & 3, (line.way + 3) & 3];
        line.way = navigation.reduce((best, way) => (runFrom(end, way) > runFrom(end, best) ? way : best));
      }
      if (runFrom(end, line.way) === 0) continue;
      const next: Point = [end[0] + MOVE_X[line.way], end[1] + MOVE_Y[line.way]];
      line.corners.push(next);
      taken.add(next[1] * grid.columns + next[0]);
    }
  }
  return lines.map(({ corners }, index) => {
    const spots: Point[] = [];
    const lengths = [0];
    const isNarrow = corners.map((corner, at) => at > 0 && isInPassage(grid, corner, Math.ceil(NARROW / cellSize)));
    const first = serviceRadius(stops[index]) + QUEUE_SPACING - 0.25;
    for (
      let along = first / cellSize;
      along < corners.length - 1 && spots.length < MOST_SPOTS;
      along += QUEUE_SPACING / cellSize
    ) {
      const mouth = 1 / cellSize + 0.5;
      if (isNarrow.some((narrow, at) => narrow && Math.abs(at - along) < mouth)) continue;
      const [from, to] = corners.slice(Math.floor(along));
      const at = (axis: number): number => (from[axis] + (along % 1) * (to[axis] - from[axis]) + 0.5) * cellSize;
      spots.push([at(0), at(1)]);
      lengths.push(along * cellSize - first + QUEUE_SPACING);
    }
    return { spots, lengths };
  });
}

/** Whether fewer than `width` cells lie between the walls on two opposite sides. */
function isInPassage(grid: CellGrid, [column, row]: Point, width: number): boolean {
  const freeToward = (way: number): number => {
    let run = 0;
    while (run < width && !isWall(grid, column + (run + 1) * MOVE_X[way], row + (run + 1) * MOVE_Y[way])) run++;
    return run;
  };
  return [0, 1].some((way) => freeToward(way) + 1 + freeToward(way + 2) < width);
}

/** The metres from a station's centre within which a body is at it. */
export function serviceRadius({ station }: Target): number {
  return 0.5 + 0.25 * Math.sqrt(Math.min(station?.settings.capacity ?? 1, 100) - 1);
}

function firstWay({ grid, groups }: CrowdModel, { cell, station }: Target, runOf: (way: number) => number): number {
  if (station?.settings.queue) return WAYS.indexOf(station.settings.queue);
  const at = columnAndRow(grid, cell);
  const comers = groups.filter(({ settings }) => settings.mode === 'planning').flatMap(({ from }) => from);
  const [dx, dy] = [0, 1].map((axis) =>
    comers.reduce((sum, { middle }) => sum + columnAndRow(grid, middle)[axis] - at[axis], 0),
  );
  const meritOf = (way: number): number => {
    const facesAwayFromWall = runOf(way ^ 2) === 0 ? 2 : 0;
    return Math.min(runOf(way), 4) + facesAwayFromWall + (MOVE_X[way] * dx + MOVE_Y[way] * dy) / (hypot(dx, dy) + 1e-9);
  };
  return [0, 1, 2, 3].reduce((best, way) => (meritOf(way) > meritOf(best) ? way : best));
}
