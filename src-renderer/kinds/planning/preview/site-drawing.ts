import { Color, Mesh, MeshLambertMaterial, Scene, Vector3, type WebGLRenderer } from 'three';
import type { Models } from '../../../../src-main/engine/scene/model';
import { LabelLayer } from '../../../panels/preview/scene/label-layer';
import { type Area, areaOf, insideLens, Lens } from '../../../panels/preview/scene/lens';
import { Orbit } from '../../../panels/preview/scene/orbit';
import { type Drawn, RedrawLoop } from '../../../panels/preview/scene/redraw-loop';
import { isSoftware } from '../../../panels/preview/scene/webgl';
import type { ViewElements } from '../../../panels/preview/webgl-view';
import type { Handle } from './controls/drag';
import { CountryView } from './country/country-view';
import { guideLabels } from './guide-labels';
import { BlobShadows } from './meshes/blob-shadows';
import { ModelPlacer } from './meshes/model-placer';
import { ShapePool } from './meshes/shape-pool';
import { groundRadius } from './model/level-rings';
import { OccluderSolids } from './model/occluder-solids';
import { centreOf, distanceToSite, eyeCamera } from './model/viewpoint';
import { type Picture, subjectOf } from './picture';
import { inLight } from './site/daylight';
import { Choreography } from './site/figure-animator';
import { GroundRings } from './site/ground-rings';
import { objectLabels } from './site/object-labels';
import { ObserverFigure } from './site/observer-figure';
import { type Palette, readPalette } from './site/palette';
import { sceneryPatches } from './site/scenery';
import { Dressing } from './site/site-shapes';
import { Terrain } from './site/terrain';

const FIRST_STEP_SECONDS = 1 / 60;
const OBSERVER_GRIP_PIXELS = 16;
const FARTHEST_ORBIT = 50_000;

/** Draws the preview of a planning world. */
export class Stage {
  lens: Lens;
  picture?: Picture;
  readonly orbit: Orbit;
  private choreography = new Choreography();
  private readonly pool = new ShapePool(() => this.invalidate());
  private models?: Models;
  private readonly shadows = new BlobShadows();
  private readonly country = new CountryView();
  private readonly terrain: Terrain;
  private readonly rings = new GroundRings();
  private readonly observer = new ObserverFigure();
  private readonly stone = new MeshLambertMaterial({ flatShading: true });
  private readonly chosenStone = new MeshLambertMaterial({ flatShading: true });
  private readonly occluders = new OccluderSolids(this.stone);
  private readonly world = new Scene().add(
    this.country,
    this.rings,
    this.pool,
    this.shadows,
    this.occluders,
    this.observer,
  );
  private readonly labels: LabelLayer;
  private readonly loop: RedrawLoop;
  private hovered = -1;
  /** When the last picture was drawn, if it left something moving. */
  private movingSince?: number;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly elements: ViewElements,
    private readonly currentPicture: () => Picture | undefined,
  ) {
    // Shadows would nearly double the cost of a picture that the processor draws.
    renderer.shadowMap.enabled = !isSoftware(renderer);
    this.terrain = new Terrain(renderer.shadowMap.enabled);
    this.world.add(this.terrain);
    renderer.shadowMap.autoUpdate = false;
    this.loop = new RedrawLoop(renderer, elements.viewport, this.draw.bind(this));
    this.labels = new LabelLayer(elements.labels);
    this.orbit = new Orbit(elements.viewport, () => this.invalidate(), FARTHEST_ORBIT);
    this.lens = new Lens(this.orbit.camera, { x: 0, y: 0, width: 1, height: 1 });
  }

  invalidate(): void {
    this.loop.invalidate();
  }

  hover(handle: Handle | undefined): void {
    const hovered = handle?.kind === 'object' ? handle.index : -1;
    if (hovered !== this.hovered) this.invalidate();
    this.hovered = hovered;
  }

  /** What is under a point of the viewport. */
  pick(x: number, y: number): Handle | undefined {
    if (!this.picture) return undefined;
    const eye = this.lens.toScreen(new Vector3(...this.picture.viewpoint.at));
    if (this.picture.camera.view !== 'eyes' && Math.hypot(eye.x - x, eye.y - y) < OBSERVER_GRIP_PIXELS)
      return { kind: 'observer' };
    const ray = this.lens.rayThrough(x, y);
    const [body, solid] = [this.pool.pick(ray), ray.intersectObjects(this.occluders.children).at(0)];
    if (solid && solid.distance < (body?.distance ?? Infinity))
      return { kind: 'occluder', index: this.occluders.children.indexOf(solid.object) };
    return body && { kind: 'object', index: body.object };
  }

  /** The height at which a press takes hold, so that what is dragged stays under the pointer. */
  gripHeight(handle: Handle, x: number, y: number): number {
    if (handle.kind === 'observer')
      return Math.min(this.picture?.viewpoint.at[1] ?? 0, this.lens.camera.position.y * 0.8);
    const solid = handle.kind === 'occluder' ? this.occluders.children[handle.index] : undefined;
    return (solid && this.lens.rayThrough(x, y).intersectObject(solid).at(0)?.point.y) ?? 0;
  }

  dispose(): void {
    this.orbit.dispose();
    for (const part of [this.pool, this.terrain, this.rings, this.observer, this.occluders, this.shadows, this.country])
      part.release();
    this.chosenStone.dispose();
    this.elements.labels.replaceChildren();
    this.loop.dispose();
  }

  private draw(now: number, width: number, height: number): Drawn {
    const picture = this.currentPicture();
    if (!picture) return 'nothing';
    const seconds = this.movingSince === undefined ? FIRST_STEP_SECONDS : (now - this.movingSince) / 1000;
    const isElsewhere =
      picture.scene.placement && `${picture.scene.site.centre}` !== `${this.picture?.scene.site.centre}`;
    if (isElsewhere) this.choreography = new Choreography();
    if (picture.camera !== this.picture?.camera || (isElsewhere && picture.camera.view === 'site')) this.orbit.follow();
    this.picture = picture;
    const isMoving = this.choreography.advance(picture.scene.objects, picture.pose, seconds);
    const palette = inLight(readPalette(this.elements.viewport), picture.daylight);
    const selected = picture.scene.objects.findIndex(({ name }) => name === picture.selectedObject);
    this.orbit.aim(width / height, () => subjectOf(picture));
    const whole = { x: 0, y: 0, width, height };
    const [eyes, isInside] = [eyeCamera(picture.viewpoint), picture.camera.view === 'eyes'];
    this.lens = isInside
      ? insideLens(eyes, whole, picture.allSites ? 'fill' : 'fit')
      : new Lens(this.orbit.camera, whole);
    const inset = new Lens(eyes, areaOf(this.elements.eyes));
    const lenses = isInside || inset.area.width === 0 ? [this.lens] : [this.lens, inset];
    this.arrange(picture, palette);
    this.dress(picture, palette, selected, lenses);
    this.render(whole, lenses, palette);
    this.label(picture, palette, selected, whole);
    this.movingSince = isMoving ? now : undefined;
    return isMoving ? 'moving' : 'still';
  }

  private dress({ scene, allSites }: Picture, palette: Palette, selected: number, lenses: Lens[]): void {
    const { pool, shadows } = this;
    if (scene.models !== this.models && this.models?.size) pool.release();
    this.models = scene.models;
    pool.empty();
    shadows.empty();
    this.terrain.shineOn(shadows.cast);
    shadows.cast.divideScalar(-shadows.cast.y).setY(0);
    const shaded = this.renderer.shadowMap.enabled ? scene.site : undefined;
    const placer = new ModelPlacer(pool, shadows, scene.models, lenses, shaded);
    new Dressing(pool, scene, this.choreography, palette, placer).dress(selected, allSites !== undefined);
    for (const patch of sceneryPatches(scene.scenery, scene.models)) placer.putPatch(patch, true);
    if (allSites) this.country.dress(allSites, pool, placer, this.lens);
  }

  private arrange(
    { scene, viewpoint, rings, level, daylight, selectedOccluder, allSites }: Picture,
    palette: Palette,
  ): void {
    this.stone.color.set(palette.occluder);
    this.chosenStone.color.set(palette.occluder).lerp(new Color(palette.accent), 0.45);
    this.occluders.arrange(scene.occluders);
    const chosen = this.occluders.children[selectedOccluder ?? -1];
    if (chosen instanceof Mesh) chosen.material = this.chosenStone;
    this.observer.arrange(viewpoint, this.lens, palette.level(level));
    const circles = rings.flatMap((ring) =>
      [ring.starts, ring.lasts].flatMap((metres, at) => {
        const radius = groundRadius(metres, viewpoint.at[1]);
        return radius ? [{ radius, color: palette.level(ring.level), isDashed: at === 1 }] : [];
      }),
    );
    const horizon =
      Math.max(
        distanceToSite(viewpoint, scene.site),
        this.orbit.distance,
        100,
        ...circles.map(({ radius }) => radius),
      ) * 3;
    this.terrain.arrange(scene.site, horizon, palette, daylight);
    this.terrain.hasGround = !allSites;
    this.country.visible = allSites !== undefined;
    this.world.fog = allSites ? this.country.fog : null;
    if (allSites) this.country.arrange(allSites, this.lens, daylight, this.terrain);
    this.rings.arrange(centreOf(scene.site), allSites ? this.country.rings(allSites, palette) : circles, this.lens);
  }

  private render({ height }: Area, lenses: Lens[], palette: Palette): void {
    const { renderer } = this;
    renderer.setClearColor(palette.sky);
    renderer.setScissorTest(false);
    renderer.clear();
    renderer.setScissorTest(true);
    renderer.shadowMap.needsUpdate = true;
    for (const { camera, area } of lenses) {
      this.observer.visible = camera === this.orbit.camera;
      this.rings.visible = this.observer.visible || this.country.visible;
      renderer.setViewport(area.x, height - area.y - area.height, area.width, area.height);
      renderer.setScissor(area.x, height - area.y - area.height, area.width, area.height);
      renderer.render(this.world, camera);
    }
  }

  private label(picture: Picture, palette: Palette, selected: number, { width, height }: Area): void {
    const { figures, frame } = this.choreography;
    const named = frame
      ? objectLabels(picture.scene.objects, figures, frame, this.lens, this.pool, { selected, hovered: this.hovered })
      : [];
    const isInside = picture.camera.view === 'eyes';
    const guides = isInside ? [] : guideLabels(picture, this.lens, palette);
    const insets = [
      ...(this.elements.viewport.closest('.preview-scene')?.querySelectorAll<HTMLElement>('[data-inset]') ?? []),
    ].map(areaOf);
    const taken = insets.map(({ x, y, ...size }) => ({
      left: x,
      top: y,
      right: x + size.width,
      bottom: y + size.height,
    }));
    const sites = picture.allSites ? this.country.labels(picture.allSites, this.lens, palette, isInside) : [];
    this.labels.show([...sites, ...guides, ...named], width, height, taken);
  }
}
