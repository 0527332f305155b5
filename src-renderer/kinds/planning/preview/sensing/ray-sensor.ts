import type { Measurement } from '../model/measurement';
import type { SiteViewpoint } from '../model/viewpoint';
import { paintHits } from './hit-pictures';
import { RAYS_ACROSS, RayCasts } from './ray-casts';
import type { SensedScene, Sensor } from './sensor';

/** The sensor of a machine without WebGL. */
export class RaySensor implements Sensor {
  readonly pictures = Object.assign(document.createElement('canvas'), { width: RAYS_ACROSS * 2, height: RAYS_ACROSS });
  private readonly casts = new RayCasts();

  async measure(viewpoint: SiteViewpoint, surroundings: SensedScene): Promise<Measurement> {
    const { whole, seen, hits } = this.casts.cast(viewpoint, surroundings);
    paintHits(this.pictures, hits);
    return { method: 'rays', whole, seen };
  }

  dispose(): void {
    this.casts.dispose();
  }
}
