import { areaOf } from '../maps/grid';
import type { CrowdModel } from '../model/model';
import { CrowdMotion } from '../motion/motion';
import { PlanCache } from '../planning/plan-cache';
import { CrowdTerrain } from '../routes/terrain';
import { CrowdEnvironment } from '../run/environment';

/** The most sets of closed doors whose routes are kept, and the most cells of all their fields together. */
const MOST_KEPT = 16;
const MOST_CELLS = 2 ** 25;

type Layout = Pick<CrowdEnvironment, 'model' | 'plans' | 'motion'>;

/** The map with each set of closed doors as walls. None of it depends on a run, so all runs share it. */
export class DoorLayouts {
  /** The one that was used last comes last. */
  private readonly kept = new Map<string, Layout>();

  /** `open` is the map with all doors open. */
  constructor(readonly open: CrowdEnvironment) {}

  /** Routes avoid the doors that are `shut`, and bodies cannot enter those that are `solid`. Both are lists of indices. */
  environmentFor(shut: readonly number[], solid: readonly number[]): CrowdEnvironment {
    if (shut.length === 0) return this.open;
    const { model, plans } = this.layoutFor(shut);
    return new CrowdEnvironment(model, {
      plans,
      motion: this.layoutFor(solid).motion,
      queueLines: this.open.queueLines,
    });
  }

  private layoutFor(doors: readonly number[]): Layout {
    if (doors.length === 0) return this.open;
    const { kept, open } = this;
    const key = doors.join();
    let layout = kept.get(key);
    if (!layout) {
      const model = withWalls(open.model, doors);
      layout = { model, plans: new PlanCache(model), motion: new CrowdMotion(model) };
    }
    kept.delete(key);
    kept.set(key, layout);
    const most = Math.max(
      Math.min(MOST_KEPT, MOST_CELLS / (open.model.grid.cells.length * open.model.targets.length)),
      2,
    );
    for (const oldest of kept.keys()) if (kept.size > most) kept.delete(oldest);
    return layout;
  }
}

function withWalls(model: CrowdModel, doors: readonly number[]): CrowdModel {
  const areas = doors.flatMap((door) => model.settings.doors[door].at.map(areaOf));
  const terrains = new Map<CrowdTerrain, CrowdTerrain>();
  const groups = model.groups.map((group) => {
    const terrain = terrains.get(group.terrain) ?? new CrowdTerrain(group.terrain, areas);
    terrains.set(group.terrain, terrain);
    return { ...group, terrain };
  });
  return { ...model, groups, guests: model.guests && groups[model.guests.index] };
}
