import { UNWATCHED } from '../../../src-main/engine/base/job';
import { diagnosticText } from '../../../src-main/engine/pddl/diagnostic';
import { crowdKind } from '../../../src-main/engine/regions/crowd/kind';
import { columnAndRow, isWall } from '../../../src-main/engine/regions/crowd/maps/grid';
import { WALKING } from '../../../src-main/engine/regions/crowd/run/people';
import type { CrowdScenario } from '../../../src-main/engine/regions/crowd/scenario';
import type { CrowdSimulation } from '../../../src-main/engine/regions/crowd/simulation';
import { ViewCone } from '../../../src-main/engine/regions/map/view-cone';
import type { Viewpoint } from '../../../src-main/engine/regions/map/views';
import { loadAs } from '../../../src-main/engine/regions/map-kinds/load';
import { readProjectSource } from '../../../src-main/files/project-folder';
import type { Dice } from './dice';

export function openGround(columns: number, rows: number): string[] {
  return Array(rows).fill('.'.repeat(columns));
}

export function loadCrowd(map: string[], settings: object) {
  const project = JSON.stringify({ format: 1, kind: 'crowd', map: 'map.txt', ...settings }, null, 1);
  const { scenario, diagnostics } = loadAs(crowdKind, { files: { 'alibi.json': project, 'map.txt': map.join('\n') } });
  return { scenario: scenario as CrowdScenario | undefined, diagnostics, project };
}

export function startCrowd(map: string[], settings: object, seed = 1): CrowdSimulation {
  const { scenario, diagnostics } = loadCrowd(map, settings);
  if (!scenario) throw new Error(diagnostics.map(diagnosticText).join('\n'));
  return scenario.start({ seed, mode: 'full', job: UNWATCHED });
}

/** Until all have come and gone, or the time is up. Gives the time. */
export function runOut(simulation: CrowdSimulation, seconds: number, afterStep = () => {}): number {
  const { crowd } = simulation;
  const awaitsSome = () =>
    crowd.model.groups.some(({ index, settings }) => crowd.entrances.entered[index] < settings.agents);
  while (simulation.time < seconds - 1e-9 && (crowd.present > 0 || awaitsSome())) {
    simulation.advance(undefined);
    afterStep();
  }
  return simulation.time;
}

/** The least distance between two centres, by a sweep that shares nothing with the engine's buckets. */
export function closestPair({ crowd: { bodies } }: CrowdSimulation): number {
  const { x, y } = bodies;
  const order = Array.from({ length: bodies.count }, (_, body) => body).sort((first, second) => x[first] - x[second]);
  let least = Infinity;
  for (let at = 0; at < order.length; at++) {
    for (let next = at + 1; next < order.length && x[order[next]] - x[order[at]] < least; next++) {
      least = Math.min(least, Math.hypot(x[order[next]] - x[order[at]], y[order[next]] - y[order[at]]));
    }
  }
  return least;
}

/** Follows the line of sight in small steps, on a map with cells of 1 m. From a wall or off the map, walls hide nothing. */
export function isInView(map: string[], viewpoint: Viewpoint, x: number, y: number): boolean {
  const [eyeX, eyeY] = viewpoint.at;
  const isOpen = (share: number) =>
    (map[Math.floor(eyeY + share * (y - eyeY))]?.[Math.floor(eyeX + share * (x - eyeX))] ?? '#') !== '#';
  if (!new ViewCone(viewpoint).touches(x, y)) return false;
  for (let step = 0; isOpen(0) && step <= 2000; step++) if (!isOpen(step / 2000)) return false;
  return true;
}

export function openCrowd(folder: string): CrowdScenario {
  const { scenario, diagnostics } = loadAs(crowdKind, readProjectSource(folder).source);
  if (diagnostics.length > 0) throw new Error(diagnostics.map(diagnosticText).join('\n'));
  return scenario as CrowdScenario;
}

/** With a tenth to a third of walls, and some cells to avoid. */
export function randomMap(dice: Dice, columns: number, rows: number, avoided = 5): string[] {
  const walls = 10 + dice.below(20);
  return openGround(columns, rows).map((line) =>
    line.replace(/./g, () => (dice.chance(walls) ? '#' : dice.chance(avoided) ? '~' : '.')),
  );
}

/** Follows a run step by step, by its own geometry and its own book of facts, and lists what must never happen. */
export class Witness {
  readonly faults: string[] = [];
  /** By id, the names of the stations at which a person's body stood when it moved on. */
  readonly visits = new Map<number, string[]>();
  private readonly last = new Map<number, { x: number; y: number; activity: number; target: number }>();

  constructor(private readonly simulation: CrowdSimulation) {}

  look = (): void => {
    const { bodies, people, model, time } = this.simulation.crowd;
    const { cellSize, bodyRadius, stepSeconds, closed } = model.settings;
    if (closestPair(this.simulation) < 2 * bodyRadius) this.faults.push(`two overlap at ${time}`);
    for (let body = 0; body < bodies.count; body++) {
      const [person, x, y] = [bodies.person[body], bodies.x[body], bodies.y[body]];
      const [id, activity] = [people.id[person], people.activity[person]];
      const { name } = model.groups[people.group[person]].settings;
      const barred = closed.filter(({ to }) => to.includes(name)).flatMap(({ at }) => at);
      for (let around = 0; around < 9; around++) {
        const column = Math.floor(x / cellSize) + (around % 3) - 1;
        const row = Math.floor(y / cellSize) + Math.floor(around / 3) - 1;
        const isBarred = barred.some(
          ([left, top, right = left, bottom = top]) => column >= left && column <= right && row >= top && row <= bottom,
        );
        if (!isBarred && !isWall(model.grid, column, row)) continue;
        const dx = Math.max(column * cellSize - x, x - (column + 1) * cellSize, 0);
        const dy = Math.max(row * cellSize - y, y - (row + 1) * cellSize, 0);
        if (Math.hypot(dx, dy) < bodyRadius) this.faults.push(`${id} is in a wall at ${time}`);
      }
      const before = this.last.get(id);
      if (before && Math.hypot(x - before.x, y - before.y) > people.speed[person] * stepSeconds + 1e-6) {
        this.faults.push(`${id} jumps at ${time}`);
      }
      if (before && before.activity !== WALKING && activity === WALKING) {
        const { name, cell } = model.targets[before.target];
        const [column, row] = columnAndRow(model.grid, cell);
        const distance = Math.hypot((column + 0.5) * cellSize - x, (row + 0.5) * cellSize - y);
        if (distance > Math.max(cellSize, 1)) this.faults.push(`${id} is served from afar at ${time}`);
        this.visits.set(id, [...(this.visits.get(id) ?? []), name]);
      }
      this.last.set(id, { x, y, activity, target: people.target[person] });
    }
  };
}
