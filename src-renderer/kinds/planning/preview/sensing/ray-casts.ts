import { DoubleSide, MeshBasicMaterial, type Ray, Raycaster, Vector2 } from 'three';
import type { Relief, SiteExtent } from '../../../../../src-main/engine/scene/scene';
import { groundAt } from '../model/ground-height';
import type { Counts } from '../model/measurement';
import { OccluderSolids } from '../model/occluder-solids';
import type { SiteViewpoint } from '../model/viewpoint';
import { type SensedScene, siteCamera } from './sensor';

export const RAYS_ACROSS = 64;
/** In a world of several sites, each site is measured with a square grid of this many rays a side. */
export const TILE_RAYS = 32;

export const Hit = { nothing: 0, hiddenSite: 1, site: 2 } as const;

/** Measures visibility with a grid of rays, as the GPU does with pixels. */
export class RayCasts {
  private readonly occluders = new OccluderSolids(new MeshBasicMaterial({ side: DoubleSide }));

  /** Casts the rays at a site. `hits` is filled row by row from the top. */
  cast(
    viewpoint: SiteViewpoint,
    { site, occluders, country }: SensedScene,
    across = RAYS_ACROSS,
  ): Counts & { hits: Uint8Array } {
    this.occluders.arrange(occluders);
    const camera = siteCamera(viewpoint, site);
    const [caster, aim] = [new Raycaster(), new Vector2()];
    const result = { whole: 0, seen: 0, hits: new Uint8Array(across * across) };
    for (let at = 0; at < result.hits.length; at++) {
      const [column, row] = [(at % across) + 0.5, Math.floor(at / across) + 0.5];
      caster.setFromCamera(aim.set((2 * column) / across - 1, 1 - (2 * row) / across), camera);
      caster.far = exitDistance(caster.ray, site);
      if (caster.far <= 0) continue;
      const isSeen =
        !(country && meetsHill(caster.ray, caster.far, country.relief)) &&
        this.occluders.children.every((solid) => caster.intersectObject(solid).length === 0);
      result.hits[at] = isSeen ? Hit.site : Hit.hiddenSite;
      result.whole++;
      if (isSeen) result.seen++;
    }
    return result;
  }

  dispose(): void {
    this.occluders.release();
  }
}

export function meetsHill({ origin, direction }: Ray, far: number, relief: Relief): boolean {
  for (let metres = 0; metres < far; metres += relief.cell / 2) {
    const height = groundAt(relief, origin.x + direction.x * metres, origin.z + direction.z * metres);
    if (origin.y + direction.y * metres < height) return true;
  }
  return false;
}

/** Returns how far the ray goes before it leaves the site's cylinder. That is at most 0 if it is never inside. */
function exitDistance({ origin, direction }: Ray, { centre, radius, height }: SiteExtent): number {
  const [x, z] = [origin.x - centre[0], origin.z - centre[1]];
  const flat = Math.max(1e-12, direction.x ** 2 + direction.z ** 2);
  const closest = -(x * direction.x + z * direction.z) / flat;
  const squaredSpan = closest ** 2 - (x * x + z * z - radius * radius) / flat;
  if (squaredSpan < 0) return 0;
  const planes = [-origin.y / direction.y, (height - origin.y) / direction.y];
  const enters = Math.max(closest - Math.sqrt(squaredSpan), Math.min(...planes));
  const leaves = Math.min(closest + Math.sqrt(squaredSpan), Math.max(...planes));
  return enters < leaves ? leaves : 0;
}
