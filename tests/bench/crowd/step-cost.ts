/** Run as `step-cost.ts alibi|detour AGENTS STEPS`, in a process of its own. Prints a `StepCost` as JSON. */
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { openGround, startCrowd } from '../../unit/support/crowds';

export interface StepCost {
  /** Of the processor, for one step of all. */
  seconds: number;
  /** The mean, in metres a second, to show that the agents do walk. */
  speed: number;
  peakBytes: number;
}

interface Subject {
  step(): void;
  speeds(): number[];
}

const DENSITY = 0.5;
const STEP = 0.05;
const WARM_UP_STEPS = 20;
/** Free ground around the crowd, so that nobody arrives while it is measured. */
const BORDER = 20;

const [engine, agents, steps] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const side = Math.round(Math.sqrt(agents / DENSITY));
const last = side + 2 * BORDER - 1;

/** Four groups, mixed over one square, each making for another edge of the map. */
const edges = [
  [last, 0, last, last],
  [0, last, last, last],
  [0, 0, 0, last],
  [0, 0, last, 0],
];
const from = [BORDER, BORDER, BORDER + side - 1, BORDER + side - 1];
const groups = edges.map((to, index) => ({ name: `${index}`, agents: agents / 4, from, to, mode: 'astar' }));
const simulation = startCrowd(openGround(last + 1, last + 1), { groups, stepSeconds: STEP });
const { bodies, model } = simulation.crowd;

const alibi: Subject = {
  step: () => simulation.advance(undefined),
  speeds: () => Array.from({ length: bodies.count }, (_, body) => Math.hypot(bodies.vx[body], bodies.vy[body])),
};

/** The same people, places, radius, speed and range of neighbours; otherwise the library's defaults. */
async function detour(): Promise<Subject> {
  await init();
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
    step: () => crowd.update(STEP),
    speeds: () => walkers.map((walker) => Math.hypot(walker.velocity().x, walker.velocity().z)),
  };
}

const subject = engine === 'detour' ? await detour() : alibi;
for (let step = 0; step < WARM_UP_STEPS; step++) subject.step();
const before = process.cpuUsage();
for (let step = 0; step < steps; step++) subject.step();
const { user, system } = process.cpuUsage(before);
const cost: StepCost = {
  seconds: (user + system) / 1e6 / steps,
  speed: subject.speeds().reduce((sum, speed) => sum + speed, 0) / agents,
  peakBytes: process.resourceUsage().maxRSS * 1024,
};
console.log(JSON.stringify(cost));
