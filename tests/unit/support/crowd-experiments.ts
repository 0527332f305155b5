import { Random } from '../../../src-main/engine/base/random';
import { closestPair, openGround, runOut, startCrowd } from './crowds';

/** Weidmann's speed in metres a second, at so many people a square metre. */
export function weidmann(density: number): number {
  return 1.34 * (1 - Math.exp(-1.913 * (1 / density - 1 / 5.4)));
}

export function loneWalk(seed: number): number {
  const groups = [{ name: 'walker', from: [0, 1], to: [41, 0, 41, 2], mode: 'astar', speed: 1.33 }];
  const simulation = startCrowd(openGround(42, 3), { groups }, seed);
  const { bodies } = simulation.crowd;
  const start = bodies.x[0];
  while (bodies.count > 0 && bodies.x[0] < start + 40 && simulation.time < 100) simulation.advance(undefined);
  return simulation.time;
}

/**
 * 100 against 100 in a corridor of 40 × 10 m. `lanes` is the mean square of (right - left) / (right + left) among those
 * in line with each person, while the two crowds pass through each other: 1 is perfect lanes. `mixed` is the same with
 * the people's distances from the wall shuffled.
 */
export function counterflow(seed: number, settings: object = {}) {
  const group = { agents: 100, mode: 'astar', speed: [1.2, 1.45] };
  const groups = [
    { ...group, name: 'east', from: [1, 0, 12, 9], to: [39, 0, 39, 9] },
    { ...group, name: 'west', from: [27, 0, 38, 9], to: [0, 0, 0, 9] },
  ];
  const simulation = startCrowd(openGround(40, 10), { groups, ...settings }, seed);
  const { bodies } = simulation.crowd;
  const random = new Random(seed);
  const samples: [lanes: number, mixed: number][] = [];
  let closest = Infinity;
  const seconds = runOut(simulation, 180, () => {
    closest = Math.min(closest, closestPair(simulation));
    if (simulation.crowd.ticks % 10 !== 0) return;
    const all = Array.from({ length: bodies.count }, (_, body) => ({
      x: bodies.x[body],
      y: bodies.y[body],
      way: bodies.group[body] ? -1 : 1,
    }));
    const [east, west] = [1, -1].map((way) => all.filter((each) => each.way === way).map(({ x }) => x));
    const [from, to] = [Math.max(Math.min(...east), Math.min(...west)), Math.min(Math.max(...east), Math.max(...west))];
    const passing = all.filter(({ x }) => x >= from && x <= to);
    if (passing.length < 120) return;
    const shuffled = random.shuffled(passing.map(({ y }) => y));
    samples.push([laneOrder(passing), laneOrder(passing.map((each, index) => ({ ...each, y: shuffled[index] })))]);
  });
  const [lanes, mixed] = [0, 1].map((column) => mean(samples.map((sample) => sample[column])));
  return { seconds, arrived: simulation.outcome().counters.arrived, closest, lanes, mixed };
}

function laneOrder(people: { y: number; way: number }[]): number {
  return mean(
    people.map(({ y }) => mean(people.filter((other) => Math.abs(other.y - y) < 0.25).map(({ way }) => way)) ** 2),
  );
}

/**
 * The mean speed along a corridor of 6 m that is closed into a ring, once the flow has settled. The bodies are moved
 * without minds, and those near one end have a double beyond the other.
 */
export function speedAt(density: number, seconds = 10): number {
  const [length, width, overlap] = [16, 6, 3];
  const agents = Math.round(density * length * width);
  const groups = [{ name: 'all', agents: 2 * agents, flow: 0.001, from: [0, 0], to: [1, 0], mode: 'direct' }];
  const { crowd } = startCrowd(openGround(length + 2 * overlap + 2, width), { groups });
  const { bodies, environment } = crowd;
  const random = new Random(agents);
  const put = (x: number, y: number) => {
    const body = bodies.add(bodies.count, x, y);
    bodies.speed[body] = 1.34;
    return body;
  };
  bodies.count = 0;
  const rows = Math.round(Math.sqrt((agents * width) / length));
  for (let index = 0; index < agents; index++) {
    put(overlap + (length * (index + 0.5)) / agents, (width * ((index % rows) + 0.45 + 0.1 * random.next())) / rows);
  }
  const speeds: number[] = [];
  for (let step = 0; step < seconds / 0.05; step++) {
    bodies.count = agents;
    for (let body = 0; body < agents; body++) {
      bodies.x[body] = overlap + ((bodies.x[body] - overlap + length) % length);
      if (bodies.x[body] < 2 * overlap - 0.5) put(bodies.x[body] + length, bodies.y[body]);
      if (bodies.x[body] > length + 0.5) put(bodies.x[body] - length, bodies.y[body]);
    }
    for (let body = 0; body < bodies.count; body++)
      [bodies.aimX[body], bodies.aimY[body]] = [bodies.x[body] + 3, bodies.y[body]];
    environment.motion.step(bodies);
    if (step * 0.05 > seconds / 2) speeds.push(mean([...bodies.vx.subarray(0, agents)]));
  }
  return mean(speeds);
}

/**
 * A room of 30 × 20 m with doors of 1 m in two opposite walls, and open ground beyond. `arch` is the depth over the
 * half-width of the crowd before a door, which is 1 for a half circle; `spread` is the width in metres that holds four
 * fifths of those who are 4 to 6 m behind it. Both are means over the doors.
 */
export function emptyRoom(doors: 2 | 4, agents: number, seed: number) {
  const [yard, depth] = [8, 20];
  const doorways = [yard, yard + depth + 1]
    .slice(0, doors / 2)
    .flatMap((row) => [7, 22].map((column) => ({ column, row })));
  const map = openGround(30, 2 * yard + depth + 2).map((line, row) =>
    row !== yard && row !== yard + depth + 1
      ? line
      : [...line]
          .map((_, column) => (doorways.some((door) => door.row === row && door.column === column) ? '.' : '#'))
          .join(''),
  );
  const exits = [{ name: 'out', at: [0, map.length - 1].map((row) => [0, row, 29, row]) }];
  const groups = [
    { name: 'all', agents, from: [0, yard + 1, 29, yard + depth], to: 'out', mode: 'astar', speed: [1.2, 1.45] },
  ];
  const simulation = startCrowd(map, { exits, groups }, seed);
  const { bodies } = simulation.crowd;
  const seen = doorways.map(() => ({ across: [] as number[], deep: [] as number[], behind: [] as number[] }));
  let seconds = 0;
  runOut(simulation, 2000, () => {
    if (simulation.crowd.ticks % 10 !== 0) return;
    for (let body = 0; body < bodies.count; body++) {
      if (bodies.y[body] > yard && bodies.y[body] < yard + depth + 2) seconds = simulation.time;
      for (const [door, { column, row }] of doorways.entries()) {
        const across = Math.abs(bodies.x[body] - column - 0.5);
        const deep = row === yard ? bodies.y[body] - row - 1 : row - bodies.y[body];
        if (across > 7.5) continue;
        if (deep < -5 && deep > -7) seen[door].behind.push(across);
        if (deep < 0 || deep > 10 || Math.hypot(bodies.vx[body], bodies.vy[body]) > 0.4 || simulation.time < 15)
          continue;
        seen[door].across.push(across);
        seen[door].deep.push(deep);
      }
    }
  });
  return {
    seconds,
    left: simulation.crowd.present,
    arches: seen.map(({ across, deep }) => quantile(deep, 0.8) / quantile(across, 0.8)),
    archWidths: seen.map(({ across }) => 2 * quantile(across, 0.8)),
    spreads: seen.map(({ behind }) => 2 * quantile(behind, 0.8)),
  };
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function quantile(values: number[], share: number): number {
  return values.toSorted((first, second) => first - second)[Math.floor(share * values.length)];
}
