import { UNWATCHED } from '../../../src-main/engine/base/job';
import { rectangle } from '../../../src-main/engine/regions/map/shapes';
import { loadScenario } from '../../../src-main/engine/regions/map-kinds/load';
import { openUnits } from '../../../src-main/engine/tools/calibration/open-units';

export const unitsSource = (settings) => ({
  files: {
    'alibi.json': JSON.stringify({ format: 1, kind: 'units', size: [80, 60], groups: [], ...settings }, null, 1),
  },
});
export const unitsWorld = (settings) => openUnits(unitsSource(settings));
export const faultsOf = (settings) => loadScenario(unitsSource(settings)).diagnostics;
export const start = (settings, mode = 'adaptive', seed = 1) =>
  unitsWorld(settings).start({ seed, mode, job: UNWATCHED });

export const block = (...sides) => ({ corners: rectangle(...sides) });
export const area = (left, top, right, bottom) => [
  [left, top],
  [right, bottom],
];
export const lookAt = (x, y, range = 12) => ({ at: [x, y], heading: 0, fieldOfView: 360, range });

/** A river from x = 36 to 44, with a bridge of 4 m at each of the given y. */
export const river = (...bridges) =>
  [-2, ...bridges].map((y, index) => block(36, y + 2, 44, (bridges[index] ?? 62) - 2));

/** Three units that close a bridge of `river`. */
export const guards = (y) => ({ name: 'guard', to: [], at: [-1.3, 0, 1.3].map((offset) => [40, y + offset]) });

export const crossers = (units, more = {}) => ({
  name: 'walker',
  units,
  from: area(2, 10, 25, 50),
  to: [area(55, 10, 78, 50)],
  repeat: false,
  ...more,
});

export function runFor(simulation, seconds, viewpoint = undefined, each = () => {}) {
  for (const end = simulation.time + seconds - 1e-6; simulation.time < end; ) {
    simulation.advance(typeof viewpoint === 'function' ? viewpoint(simulation.time) : viewpoint);
    each();
  }
  return simulation;
}

export function bodiesOf(simulation) {
  const { ids, x, y, level } = simulation.frame().bodies;
  return [...ids].map((id, at) => ({ id, x: x[at], y: y[at], level: level[at] })).sort((a, b) => a.id - b.id);
}

function gapToSide([x, y], [ax, ay], [bx, by]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const along = Math.min(Math.max(share, 0), 1);
  return Math.hypot(ax + along * (bx - ax) - x, ay + along * (by - ay) - y);
}

/** The distance from a point to the nearest obstacle, and 0 within one. Shares no code with the engine. */
export function clearance(obstacles, [x, y]) {
  let least = Infinity;
  for (const { corners } of obstacles) {
    let angle = 0;
    for (const [index, a] of corners.entries()) {
      const b = corners[(index + 1) % corners.length];
      least = Math.min(least, gapToSide([x, y], a, b));
      angle += Math.atan2(
        (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x),
        (a[0] - x) * (b[0] - x) + (a[1] - y) * (b[1] - y),
      );
    }
    if (Math.abs(angle) > Math.PI) return 0;
  }
  return least;
}

/** Likewise for the points of a line, taken every `step` metres. */
export function lineClearance(obstacles, [ax, ay], [bx, by], step = 0.25) {
  const steps = Math.ceil(Math.hypot(bx - ax, by - ay) / step) || 1;
  const points = Array.from({ length: steps + 1 }, (_, at) => [
    ax + ((bx - ax) * at) / steps,
    ay + ((by - ay) * at) / steps,
  ]);
  return Math.min(...points.map((point) => clearance(obstacles, point)));
}
