import {
  BackSide,
  CylinderGeometry,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { createRenderer, releaseRenderer } from '../../../../panels/preview/scene/webgl';
import type { Measurement } from '../model/measurement';
import { OccluderSolids } from '../model/occluder-solids';
import type { SiteViewpoint } from '../model/viewpoint';
import { ComputeCounter } from './compute-counter';
import { FullScreenPass } from './full-screen-pass';
import { ReductionCounter } from './reduction-counter';
import { PICTURE_SIZE, type SensedScene, type Sensor, siteCamera } from './sensor';

const SIDE_BY_SIDE = `
  ivec2 texel = ivec2(pixel.x % ${PICTURE_SIZE}, pixel.y);
  result = vec4((pixel.x < ${PICTURE_SIZE} ? texelFetch(whole, texel, 0) : texelFetch(seen, texel, 0)).rgb, 1.0);`;

/** Draws the site with and without occluders into two offscreen targets, and counts its pixels on the GPU. */
export class GpuSensor implements Sensor {
  readonly pictures: HTMLCanvasElement;
  private readonly whole = new WebGLRenderTarget(PICTURE_SIZE, PICTURE_SIZE);
  private readonly seen = new WebGLRenderTarget(PICTURE_SIZE, PICTURE_SIZE);
  /** Only the site's far faces are drawn, so that an occluder inside the site hides what lies behind it. */
  private readonly site = new Mesh(
    new CylinderGeometry(1, 1, 1, 64).translate(0, 0.5, 0),
    new MeshBasicMaterial({ side: BackSide }),
  );
  private readonly occluders = new OccluderSolids(new MeshBasicMaterial({ color: 0x8890a0, side: DoubleSide }));
  private readonly scene = new Scene().add(this.site, this.occluders);
  private readonly show: FullScreenPass;
  private readonly reduction: ReductionCounter;
  private compute = ComputeCounter.create();

  /** Returns undefined if there is no WebGL2. */
  static create(): GpuSensor | undefined {
    const renderer = createRenderer({ alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
    return renderer && new GpuSensor(renderer);
  }

  private constructor(private readonly renderer: WebGLRenderer) {
    renderer.setSize(PICTURE_SIZE * 2, PICTURE_SIZE, false);
    this.pictures = renderer.domElement;
    const textures = { whole: this.whole.texture, seen: this.seen.texture };
    this.show = new FullScreenPass(SIDE_BY_SIDE, textures);
    this.reduction = new ReductionCounter(renderer, textures);
  }

  async measure(viewpoint: SiteViewpoint, surroundings: SensedScene): Promise<Measurement> {
    const compute = await this.compute;
    this.draw(viewpoint, surroundings);
    const computed = await compute?.count(this.pictures).catch(() => this.dropCompute());
    const measurement: Measurement = computed
      ? { method: 'webgpu', ...computed }
      : { method: 'webgl2', ...(await this.reduction.count()) };
    if (this.renderer.getContext().isContextLost()) throw new Error('The WebGL context is lost.');
    return measurement;
  }

  dispose(): void {
    this.dropCompute();
    for (const part of [this.whole, this.seen, this.site.geometry, this.site.material, this.show, this.reduction])
      part.dispose();
    this.occluders.release();
    releaseRenderer(this.renderer);
  }

  private draw(viewpoint: SiteViewpoint, { site, occluders }: SensedScene): void {
    const camera = siteCamera(viewpoint, site);
    this.site.position.set(site.centre[0], 0, site.centre[1]);
    this.site.scale.set(site.radius, site.height, site.radius);
    this.occluders.arrange(occluders);
    for (const target of [this.whole, this.seen]) {
      this.occluders.visible = target === this.seen;
      this.renderer.setRenderTarget(target);
      this.renderer.render(this.scene, camera);
    }
    this.show.run(this.renderer, null);
  }

  private dropCompute(): undefined {
    void this.compute.then((counter) => counter?.dispose());
    this.compute = Promise.resolve(undefined);
  }
}
