import type { Job } from '../../base/job';
import type { Dissimilarity } from '../definition';
import { shapesOf } from '../map/shapes';
import type { Scenario, StartOptions } from '../map/simulation';
import type { Bounds, Layout, Scenery } from '../map/views';
import type { Outcome } from '../region';
import { TOOLS } from './orders';
import { normalised, quantilesOf } from './settings/mixture';
import type { Calibration, Obstacle, UnitsSettings } from './settings/schema';
import { initialState, type UnitsRunOptions, UnitsSimulation } from './simulation';
import { ROUGH_CALIBRATION, TICK_SECONDS, type UnitsSetup } from './state/setup';
import { UnitGrid } from './terrain/grid';
import { type Placement, placeUnits } from './terrain/placement';
import { Router } from './terrain/router';
import type { UnitTerrain } from './terrain/terrain';
import { LAYERS } from './views/overlays';

const QUANTILES = 2048;
const HEIGHTS: Record<Obstacle['role'], number> = { rock: 3, wall: 2.5, building: 6, water: 0 };

export class UnitsScenario implements Scenario<UnitsSettings> {
  readonly tickSeconds = TICK_SECONDS;
  readonly layout: Layout;
  private router: Router | undefined;

  /** The placement is that of the project's own seed. */
  constructor(
    readonly settings: UnitsSettings,
    readonly terrain: UnitTerrain,
    private readonly placement: Placement,
  ) {
    const width = 2 * settings.radius;
    this.layout = {
      bounds: { min: [0, 0], max: settings.size },
      levels: ['Proxy', 'Accurate'],
      noun: ['unit', 'units'],
      looks: settings.groups.map(({ name, colour }) => ({ name, shape: 'unit', length: width, width, colour })),
      labels: terrain.obstacles.flatMap(({ name }, index) => {
        const { min, max } = terrain.boxes[index];
        return name ? [{ text: name, at: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2] }] : [];
      }),
      layers: LAYERS,
      tools: TOOLS,
    };
  }

  scenery(bounds: Bounds): Scenery {
    const { obstacles, boxes } = this.terrain;
    const near = obstacles.filter((_, index) =>
      [0, 1].every((axis) => boxes[index].min[axis] <= bounds.max[axis] && boxes[index].max[axis] >= bounds.min[axis]),
    );
    const solids = [...new Set(near.map(({ role }) => role))].map((role) => ({
      role,
      height: HEIGHTS[role],
      shapes: shapesOf(near.filter((each) => each.role === role).map(({ corners }) => corners)),
    }));
    return { solids, patches: [] };
  }

  /** The first run builds the visibility graph. A calibration that is given replaces the project's. */
  start(options: StartOptions & UnitsRunOptions & { calibration?: Calibration }): UnitsSimulation {
    const { settings, terrain } = this;
    const { seed, mode, job, calibration = settings.calibration } = options;
    const used = calibration ? { ...calibration, mixture: normalised(calibration.mixture) } : ROUGH_CALIBRATION;
    const setup: UnitsSetup = {
      settings,
      terrain,
      router: this.prepare(job),
      cells: new UnitGrid(settings.size, settings.cellSize),
      calibration: used,
      quantiles: quantilesOf(used.mixture, QUANTILES),
    };
    const placement = seed === settings.seed ? this.placement : placeUnits(terrain, settings.groups, seed);
    const state = initialState(setup, placement.crowded.length > 0 ? this.placement : placement, seed, mode);
    const simulation = new UnitsSimulation(state, options);
    simulation.begin(job);
    return simulation;
  }

  prepare(job: Job): Router {
    this.router ??= new Router(this.terrain, job);
    return this.router;
  }

  /**
   * Compares the times at which the units end their first trips. One that is still on its way counts as arriving at the
   * end.
   */
  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity | undefined {
    const [expected, found] = [reference, other].map(({ samples }) => samples['first arrival']);
    const end = reference.total / expected.length;
    let [total, signed, absolute] = [0, 0, 0];
    for (const [id, time] of expected.entries()) {
      if (Number.isNaN(time) && Number.isNaN(found[id])) continue;
      const [was, is] = [time, found[id]].map((each) => (Number.isNaN(each) ? end : each));
      total += was;
      signed += is - was;
      absolute += Math.abs(is - was);
    }
    return total > 0 ? { absolute: absolute / total, signed: signed / total } : undefined;
  }
}
