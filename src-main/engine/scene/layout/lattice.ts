import type { GroundPoint } from '../scene';

/** A path that names its direction. */
export interface Heading {
  from: string;
  to: string;
  direction: string;
}

/**
 * Gives integer cells to places whose paths name four directions in two opposite pairs, as on a board. Each connected
 * part has its own origin. Returns `undefined` if the paths do not fit a board.
 */
export function layOutLattice(headings: Heading[]): Map<string, GroundPoint> | undefined {
  const steps = stepsByDirection(headings);
  if (!steps) return undefined;
  const exits = new Map<string, { to: string; step: GroundPoint }[]>();
  for (const { from, to, direction } of headings) {
    const [x, z] = steps.get(direction) ?? [0, 0];
    for (const place of [from, to]) if (!exits.has(place)) exits.set(place, []);
    exits.get(from)?.push({ to, step: [x, z] });
    exits.get(to)?.push({ to: from, step: [-x, -z] });
  }
  const cells = new Map<string, GroundPoint>();
  for (const origin of exits.keys()) {
    if (cells.has(origin)) continue;
    cells.set(origin, [0, 0]);
    const queue = [origin];
    for (const place of queue) {
      const [x, z] = cells.get(place) ?? [0, 0];
      for (const { to, step } of exits.get(place) ?? []) {
        const known = cells.get(to);
        if (known && (known[0] !== x + step[0] || known[1] !== z + step[1])) return undefined;
        if (!known) queue.push(to);
        cells.set(to, [x + step[0], z + step[1]]);
      }
    }
  }
  return cells;
}

function stepsByDirection(headings: Heading[]): Map<string, GroundPoint> | undefined {
  const directions = new Map(headings.map(({ from, to, direction }) => [`${from} ${to}`, direction]));
  const axes: GroundPoint[] = [
    [0, 1],
    [1, 0],
  ];
  const steps = new Map<string, GroundPoint>();
  for (const { from, to, direction } of headings) {
    const opposite = directions.get(`${to} ${from}`);
    if (steps.has(direction) || opposite === undefined) continue;
    const axis = axes.pop();
    if (!axis || opposite === direction) return undefined;
    steps.set(direction, axis).set(opposite, [-axis[0], -axis[1]]);
  }
  return steps.size === 4 && headings.every(({ direction }) => steps.has(direction)) ? steps : undefined;
}
