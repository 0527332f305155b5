import { DoubleSide, Frustum, Matrix4, MeshBasicMaterial, Raycaster, Sphere, Vector3 } from 'three';
import type { SiteReading } from '../../../../../src-main/engine/regions/observer';
import type { Relief, SceneFrame, SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { levelRings, type Thresholds } from '../model/level-rings';
import { OccluderSolids } from '../model/occluder-solids';
import { eyeCamera, type SiteViewpoint } from '../model/viewpoint';
import { footOf } from '../site/figure-animator';
import { meetsHill } from './ray-casts';

/** An agent in focus stays there until it is this many of its own widths behind an occluder or out of the picture. */
const MARGIN_WIDTHS = 2;
/** A mover that has no name is called after its predicate, in brackets, and is no object of the site. */
const NAMELESS = '(';
const UP = new Vector3(0, 1, 0);

/** A site as it now stands. Its `name` is absent in a world of one site. */
export interface SightedSite {
  name?: string;
  scene: SceneLayout;
  frame: SceneFrame;
}

/**
 * Finds the agents that should run at the finest level: those in the observer's view that nothing hides, and that are as
 * near as a site in full view would have to be. Both tests are milder for an agent that passed them the last time.
 */
export class AgentSight {
  private readonly occluders = new OccluderSolids(new MeshBasicMaterial({ side: DoubleSide }));
  private readonly caster = new Raycaster();
  private seen = new Map<string | undefined, ReadonlySet<string>>();

  /** Gives a reading for each site at which an agent is seen. It names them, the nearest first. */
  readings(viewpoint: SiteViewpoint, sites: SightedSite[], world: Thresholds, relief?: Relief): SiteReading[] {
    const { starts = -1, lasts = -1 } = levelRings(world, 1).at(-1) ?? {};
    const { projectionMatrix, matrixWorldInverse, position: eye } = eyeCamera(viewpoint);
    const view = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
    );
    const before = this.seen;
    this.seen = new Map();
    return sites.flatMap(({ name: site, scene: { objects, occluders }, frame }) => {
      this.occluders.arrange(occluders);
      const found = objects.flatMap(({ name, role, size }, at) => {
        if (role !== 'agent' || frame.anchors[at] < 0 || name.startsWith(NAMELESS)) return [];
        const wasSeen = before.get(site)?.has(name) ?? false;
        const body = footOf(at, frame, objects).addScaledVector(UP, size / 2);
        const distance = body.distanceTo(eye);
        const margin = wasSeen ? size * MARGIN_WIDTHS : 0;
        if (distance > (wasSeen ? lasts : starts) || !view.intersectsSphere(new Sphere(body, size + margin))) return [];
        const aside = body.clone().sub(eye).cross(UP).setLength(margin);
        const offsets = wasSeen ? [aside, aside.clone().negate(), UP.clone().setLength(margin)] : [];
        const points = [body, ...offsets.map((offset) => offset.add(body))];
        return points.some((point) => this.isClear(eye, point, relief)) ? [{ name, distance }] : [];
      });
      const focus = found.sort((one, other) => one.distance - other.distance).map(({ name }) => name);
      this.seen.set(site, new Set(focus));
      return focus.length > 0 ? [{ site, distance: found[0].distance, visibility: 1, focus }] : [];
    });
  }

  private isClear(eye: Vector3, point: Vector3, relief: Relief | undefined): boolean {
    const { caster } = this;
    caster.set(eye, point.clone().sub(eye).normalize());
    caster.far = point.distanceTo(eye);
    if (relief && meetsHill(caster.ray, caster.far, relief)) return false;
    return this.occluders.children.every((solid) => caster.intersectObject(solid).length === 0);
  }
}
