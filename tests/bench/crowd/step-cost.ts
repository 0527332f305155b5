/** Steps DetourCrowd and two crowds of ours in turns, so that all meet the same moods of the machine. */
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { meanOf } from '../../../src-main/engine/base/statistics';
import { openGround, startCrowd } from '../../unit/support/crowds';
import { type Bench, timed } from '../bench';

interface Subject {
  name: string;
  step(): void;
  speeds(): number[];
}

const DENSITY = 0.5;
const STEP = 0.05;
const WARM_UP_STEPS = 20;
const TURNS = 10;
const STEPS_A_TURN = 10;
/** Free ground around the crowd, so that nobody arrives while it is measured. */
const BORDER = 20;

/** Four groups, mixed over one square, each making for another edge of the map. */
function squareOf(agents: number) {
  const side = Math.round(Math.sqrt(agents / DENSITY));
  const last = side + 2 * BORDER - 1;
  const edges = [
    [last, 0, last, last],
    [0, last, last, last],
    [0, 0, 0, last],
    [0, 0, last, 0],
  ];
  const from = [BORDER, BORDER, BORDER + side - 1, BORDER + side - 1];
  const groups = edges.map((to, index) => ({ name: `${index}`, agents: agents / 4, from, to, mode: 'astar' }));
  return { last, edges, simulation: startCrowd(openGround(last + 1, last + 1), { groups, stepSeconds: STEP }) };
}

function alibi(agents: number): Subject {
  const { simulation } = squareOf(agents);
  const { bodies } = simulation.crowd;
  return {
    name: 'Alibi Studio',
    step: () => simulation.advance(undefined),
    speeds: () => Array.from({ length: bodies.count }, (_, body) => Math.hypot(bodies.vx[body], bodies.vy[body])),
  };
}

/** The same people, places, radius, speed and range of neighbours; otherwise the library's defaults. */
async function detour(agents: number): Promise<Subject> {
  await init();
  const { last, edges, simulation } = squareOf(agents);
  const { bodies, model } = simulation.crowd;
  const [low, high] = [-2, last + 3];
  const corners = [low, 0, low, low, 0, high, high, 0, high, high, 0, low];
  const { navMesh } = generateSoloNavMesh(corners, [0, 1, 2, 0, 2, 3], { cs: 0.5, ch: 0.2 });
  if (!navMesh) throw new Error('Recast made no mesh');
  const radius = model.settings.bodyRadius;
  const crowd = new Crowd(navMesh, { maxAgents: agents, maxAgentRadius: radius });
  const walkers = Array.from({ length: bodies.count }, (_, body) => {
    const [x, z] = [bodies.x[body], bodies.y[body]];
    const walker = crowd.addAgent({ x, y: 0, z }, { radius, maxSpeed: bodies.speed[body], collisionQueryRange: 2 });
    const [left, top, right, bottom] = edges[bodies.group[body]];
    walker.requestMoveTarget({ x: Math.min(Math.max(x, left), right), y: 0, z: Math.min(Math.max(z, top), bottom) });
    return walker;
  });
  return {
    name: 'DetourCrowd',
    step: () => crowd.update(STEP),
    speeds: () => walkers.map((walker) => Math.hypot(walker.velocity().x, walker.velocity().z)),
  };
}

function millisecondsFor(subject: Subject, steps: number): number {
  return timed(() => {
    for (let step = 0; step < steps; step++) subject.step();
  });
}

export async function stepCost(bench: Bench): Promise<void> {
  const subjects = [await detour(10_000), alibi(10_000), alibi(100_000)];
  for (const subject of subjects) millisecondsFor(subject, WARM_UP_STEPS);
  const turns = Array.from({ length: TURNS }, () => subjects.map((each) => millisecondsFor(each, STEPS_A_TURN)));
  const [theirs, small, large] = subjects.map((subject, at) => {
    const seconds = meanOf(turns.map((turn) => turn[at])) / 1000 / STEPS_A_TURN;
    const speeds = subject.speeds();
    const [agents, rate] = [speeds.length, speeds.length / seconds].map((it) => Math.round(it).toLocaleString('en'));
    const speed = meanOf(speeds);
    bench.note(`${subject.name}, ${agents} agents: ${rate} agent-steps a second, walking at ${speed.toFixed(2)} m/s`);
    return seconds;
  });
  bench.figure('agent-steps a second over DetourCrowd', theirs / small, { atLeast: 3 });
  bench.figure('cost of 100,000 over 10,000', large / small, { atMost: 12 });
  const gigabytes = (process.resourceUsage().maxRSS * 1024) / 1e9;
  bench.figure('peak memory of the process that runs all three', gigabytes, { atMost: 2 }, 'GB');
}
