import { acos, hypot } from '../../base/maths';
import { centrality } from '../../regions/attention';
import { opaqueGridOf } from '../../regions/crowd/aggregation/grouping/sight';
import { type CellGrid, isWall } from '../../regions/crowd/maps/grid';
import type { CrowdModel } from '../../regions/crowd/model/model';
import { ViewCone } from '../../regions/map/view-cone';
import type { Viewpoint } from '../../regions/map/views';
import { type Ground, isClear } from './trail';

/** What the observer sees of a crowd map during one tick. */
export class CrowdSight {
  readonly cone: ViewCone;
  private readonly ground: Ground<CellGrid>;
  /** An observer who does not stand on the map's floor looks over the walls. */
  private readonly isOverhead: boolean;

  constructor(viewpoint: Viewpoint, model: CrowdModel) {
    const ground = { terrain: opaqueGridOf(model), cellSize: model.settings.cellSize };
    const [column, row] = viewpoint.at.map((metres) => Math.floor(metres / ground.cellSize));
    this.ground = ground;
    this.cone = new ViewCone(viewpoint);
    this.isOverhead = isWall(ground.terrain, column, row);
  }

  sees(x: number, y: number): boolean {
    return this.cone.touches(x, y) && (this.isOverhead || isClear(this.ground, this.cone.viewpoint.at, [x, y]));
  }

  distanceTo(x: number, y: number): number {
    return hypot(x - this.cone.x, y - this.cone.y);
  }

  /** Radians between the line of sight and a point. */
  angleTo(x: number, y: number): number {
    const { cone } = this;
    const ahead = (x - cone.x) * cone.aheadX + (y - cone.y) * cone.aheadY;
    return acos(Math.max(Math.min(ahead / (this.distanceTo(x, y) + 1e-9), 1), -1));
  }

  /** How central and near a point in sight is, from 0 to 1. */
  gazeAt(x: number, y: number): number {
    const { halfAngle, range } = this.cone;
    return centrality(this.angleTo(x, y), halfAngle) * Math.max(1 - this.distanceTo(x, y) / range, 0);
  }
}
