import { Frustum, Matrix4, Sphere } from 'three';
import { createRenderer, isSoftware } from '../../../../panels/preview/scene/webgl';
import type { Counts, Measurement } from '../model/measurement';
import { centreOf, eyeCamera, type SiteViewpoint } from '../model/viewpoint';
import { paintHits } from './hit-pictures';
import { Hit, RayCasts, TILE_RAYS } from './ray-casts';
import type { SensedScene, Sensor } from './sensor';
import { TilePass } from './tile-pass';

function countsOf(hits: Uint8Array = new Uint8Array()): Counts {
  const count = (wanted: number): number => hits.reduce((sum, hit) => sum + Number(hit === wanted), 0);
  return { whole: count(Hit.site) + count(Hit.hiddenSite), seen: count(Hit.site) };
}

/** Measures all the sites of a country at once. Hills hide them as occluders do. */
export class CountrySensor implements Sensor {
  readonly pictures = Object.assign(document.createElement('canvas'), { width: TILE_RAYS * 2, height: TILE_RAYS });
  readonly pauseMs: number;
  private readonly caster: TilePass | RayCasts;

  constructor(triesGpu: boolean) {
    const renderer = triesGpu ? createRenderer({ alpha: false, antialias: false, depth: false }) : undefined;
    this.caster = renderer ? new TilePass(renderer) : new RayCasts();
    this.pauseMs = renderer && !isSoftware(renderer) ? 100 : 450;
  }

  async measure(viewpoint: SiteViewpoint, surroundings: SensedScene): Promise<Measurement> {
    const { caster } = this;
    const all = surroundings.country?.sites.map(({ scene }) => scene.site) ?? [];
    const { projectionMatrix, matrixWorldInverse } = eyeCamera(viewpoint);
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
    );
    const inView = all.filter((site) =>
      frustum.intersectsSphere(new Sphere(centreOf(site), site.radius + site.height)),
    );
    const tiles =
      caster instanceof TilePass && inView.length > 0
        ? await caster.cast(viewpoint, inView, surroundings)
        : inView.flatMap((site) =>
            caster instanceof RayCasts ? [caster.cast(viewpoint, { ...surroundings, site }, TILE_RAYS).hits] : [],
          );
    const hits = new Map(inView.map((site, at) => [site, tiles[at]]));
    const chosen = hits.get(surroundings.site) ?? new Uint8Array(TILE_RAYS ** 2);
    paintHits(this.pictures, chosen);
    const method = caster instanceof TilePass ? 'tiles' : 'rays';
    return { method, ...countsOf(chosen), sites: all.map((site) => countsOf(hits.get(site))) };
  }

  dispose(): void {
    this.caster.dispose();
  }
}
