import type { Viewpoint } from '../observer/viewpoint';
import type { Measurement } from './measurement';
import { Hit, RAYS_ACROSS, RayCasts } from './ray-casts';
import type { Sensor, Surroundings } from './sensor';

const HIDDEN_GREY = 70;

/** The sensor of a machine without WebGL. */
export class RaySensor implements Sensor {
  readonly pictures = Object.assign(document.createElement('canvas'), { width: RAYS_ACROSS * 2, height: RAYS_ACROSS });
  private readonly casts = new RayCasts();

  async measure(viewpoint: Viewpoint, surroundings: Surroundings): Promise<Measurement> {
    const { whole, seen, hits } = this.casts.cast(viewpoint, surroundings);
    const image = new ImageData(RAYS_ACROSS * 2, RAYS_ACROSS);
    const paint = (pixel: number, grey: number): void => image.data.set([grey, grey, grey, 255], pixel * 4);
    for (const [at, hit] of hits.entries()) {
      const pixel = at + Math.floor(at / RAYS_ACROSS) * RAYS_ACROSS;
      paint(pixel, hit === Hit.nothing ? 0 : 255);
      paint(pixel + RAYS_ACROSS, hit === Hit.site ? 255 : hit === Hit.hiddenSite ? HIDDEN_GREY : 0);
    }
    this.pictures.getContext('2d')?.putImageData(image, 0, 0);
    return { method: 'rays', whole, seen };
  }

  dispose(): void {
    this.casts.dispose();
  }
}
