import { Color, Mesh, MeshLambertMaterial, Scene, Vector3 } from 'three';
import type { Models } from '../../../../src-main/engine/scene/model';
import type { Drawing, PictureSteps, Viewport } from '../../../panels/preview/scene/drawing';
import type { Label } from '../../../panels/preview/scene/label-layer';
import { insideLens, Lens } from '../../../panels/preview/scene/lens';
import { isSoftware } from '../../../panels/preview/scene/webgl';
import type { Camera } from '../../../run/camera';
import type { Handle } from './controls/drag';
import { CountryView } from './country/country-view';
import { gripLabels, guideLabels } from './guide-labels';
import { BlobShadows } from './meshes/blob-shadows';
import { ModelPlacer } from './meshes/model-placer';
import { ShapePool } from './meshes/shape-pool';
import { groundRadius } from './model/level-rings';
import { OccluderSolids } from './model/occluder-solids';
import { centreOf, distanceToSite, eyeCamera } from './model/viewpoint';
import { currentPicture, type SitePicture, subjectOf } from './picture';
import { inLight } from './site/daylight';
import { FigureAnimator } from './site/figure-animator';
import { GroundRings } from './site/ground-rings';
import { objectLabels } from './site/object-labels';
import { ObserverFigure } from './site/observer-figure';
import { readSitePalette, type SitePalette, withGround } from './site/palette';
import { sceneryPatches } from './site/scenery';
import { SiteShapes } from './site/site-shapes';
import { Terrain } from './site/terrain';

const FIRST_STEP_SECONDS = 1 / 60;
const OBSERVER_GRIP_PIXELS = 16;

/** Draws a planning world: the chosen site with its objects, the observer, and any country around the site. */
export class SiteDrawing implements Drawing {
  /** What the last picture showed. */
  picture?: SitePicture;
  private animator = new FigureAnimator();
  private readonly pool = new ShapePool(() => this.viewport.invalidate());
  private models?: Models;
  private readonly shadows = new BlobShadows();
  private readonly country = new CountryView();
  private readonly terrain: Terrain;
  private readonly rings = new GroundRings();
  private readonly observer = new ObserverFigure();
  private readonly stone = new MeshLambertMaterial({ flatShading: true });
  private readonly chosenStone = new MeshLambertMaterial({ flatShading: true });
  private readonly occluders = new OccluderSolids(this.stone);
  readonly scene = new Scene().add(this.country, this.rings, this.pool, this.shadows, this.occluders, this.observer);
  private hovered = -1;
  /** The choice of view that shows an object, and where the camera last saw that object. */
  private watched?: { camera: Camera; at: Vector3 };
  /** The time at which the last picture was drawn, if something in it was still moving. */
  private movingSince?: number;

  constructor(private readonly viewport: Viewport) {
    const { shadowMap } = viewport.renderer;
    // Shadows would nearly double the cost of a picture that the processor draws.
    shadowMap.enabled = !isSoftware(viewport.renderer);
    shadowMap.autoUpdate = false;
    this.terrain = new Terrain(shadowMap.enabled);
    this.scene.add(this.terrain);
  }

  nextPicture(now: number): PictureSteps | undefined {
    const picture = currentPicture();
    if (!picture) return undefined;
    const { scene, viewpoint, camera, allSites } = picture;
    const { orbit, renderer, element } = this.viewport;
    const seconds = this.movingSince === undefined ? FIRST_STEP_SECONDS : (now - this.movingSince) / 1000;
    const isOtherSite = scene.placement && `${scene.site.centre}` !== `${this.picture?.scene.site.centre}`;
    if (isOtherSite) this.animator = new FigureAnimator();
    if (isOtherSite && camera.view === 'site') orbit.follow();
    this.picture = picture;
    const isMoving = this.animator.advance(scene.objects, picture.pose, seconds);
    this.movingSince = isMoving ? now : undefined;
    const watched = this.watch(picture);
    const palette = inLight(
      withGround(readSitePalette(element), allSites ? undefined : scene.ground),
      picture.daylight,
    );
    const selected = scene.objects.findIndex(({ name }) => name === picture.selectedObject);
    return {
      sky: palette.sky,
      isMoving,
      subject: () => subjectOf(picture, watched),
      observerLens: (area, isInset) =>
        isInset
          ? new Lens(eyeCamera(viewpoint), area)
          : insideLens(eyeCamera(viewpoint), area, allSites ? 'fill' : 'fit'),
      arrange: (lenses) => {
        this.arrangeSurroundings(picture, palette);
        this.placeObjects(picture, palette, selected, lenses);
        renderer.shadowMap.needsUpdate = true;
      },
      prepareFor: (lens) => {
        this.observer.visible = lens.camera === orbit.camera;
        this.rings.visible = this.observer.visible || this.country.visible;
      },
      labels: () => this.labels(picture, palette, selected),
    };
  }

  release(): void {
    for (const part of [this.pool, this.terrain, this.rings, this.observer, this.occluders, this.shadows, this.country])
      part.release();
    this.chosenStone.dispose();
  }

  hover(handle: Handle | undefined): void {
    const hovered = handle?.kind === 'object' ? handle.index : -1;
    if (hovered !== this.hovered) this.viewport.invalidate();
    this.hovered = hovered;
  }

  /** Returns what is under a pixel of the viewport. */
  pick(x: number, y: number): Handle | undefined {
    if (!this.picture) return undefined;
    const eye = this.viewport.lens.toScreen(new Vector3(...this.picture.viewpoint.at));
    if (!this.viewport.isInside && Math.hypot(eye.x - x, eye.y - y) < OBSERVER_GRIP_PIXELS) return { kind: 'observer' };
    const ray = this.viewport.lens.rayThrough(x, y);
    const [body, solid] = [this.pool.pick(ray), ray.intersectObjects(this.occluders.children).at(0)];
    if (solid && solid.distance < (body?.distance ?? Infinity))
      return { kind: 'occluder', index: this.occluders.children.indexOf(solid.object) };
    return body && { kind: 'object', index: body.object };
  }

  /** Returns the height at which a press takes hold, so that the dragged thing stays under the pointer. */
  gripHeight(handle: Handle, x: number, y: number): number {
    if (handle.kind === 'observer')
      return Math.min(this.picture?.viewpoint.at[1] ?? 0, this.viewport.lens.camera.position.y * 0.8);
    const solid = handle.kind === 'occluder' ? this.occluders.children[handle.index] : undefined;
    return (solid && this.viewport.lens.rayThrough(x, y).intersectObject(solid).at(0)?.point.y) ?? 0;
  }

  /** Returns where the camera looks at its object. If it follows, it is moved as far as the object has moved. */
  private watch({ scene, camera }: SitePicture): Vector3 | undefined {
    const index = camera.subject ? scene.objects.findIndex(({ name }) => name === camera.subject?.name) : -1;
    const figure = this.animator.figures[index];
    const last = this.watched?.camera === camera ? this.watched.at : undefined;
    if (!figure || figure.scale === 0 || (last && !camera.subject?.follows)) return last;
    const at = figure.position.clone().setY(0);
    if (last) this.viewport.orbit.shift(at.clone().sub(last));
    this.watched = { camera, at };
    return at;
  }

  private placeObjects(picture: SitePicture, palette: SitePalette, selected: number, lenses: Lens[]): void {
    const { scene, allSites, levelOf } = picture;
    const { pool, shadows } = this;
    if (scene.models !== this.models && this.models?.size) pool.release();
    this.models = scene.models;
    pool.empty();
    shadows.empty();
    this.terrain.shineOn(shadows.cast);
    shadows.cast.divideScalar(-shadows.cast.y).setY(0);
    const shaded = this.viewport.renderer.shadowMap.enabled ? scene.site : undefined;
    const placer = new ModelPlacer(pool, shadows, scene.models, lenses, shaded);
    const shapes = new SiteShapes(pool, scene, this.animator, palette, placer);
    shapes.place(selected, allSites !== undefined);
    if (levelOf) shapes.putLevels(levelOf);
    for (const patch of sceneryPatches(scene.scenery, scene.models)) placer.putPatch(patch, true);
    if (allSites) this.country.place(allSites, pool, placer, this.viewport.lens);
  }

  private arrangeSurroundings(
    { scene, viewpoint, rings, level, daylight, selectedOccluder, allSites }: SitePicture,
    palette: SitePalette,
  ): void {
    this.stone.color.set(palette.occluder);
    this.chosenStone.color.set(palette.occluder).lerp(new Color(palette.accent), 0.45);
    this.occluders.arrange(scene.occluders);
    const chosen = this.occluders.children[selectedOccluder ?? -1];
    if (chosen instanceof Mesh) chosen.material = this.chosenStone;
    this.observer.arrange(viewpoint, this.viewport.lens, palette.level(level));
    const circles = rings.flatMap((ring) =>
      [ring.starts, ring.lasts].flatMap((metres, at) => {
        const radius = groundRadius(metres, viewpoint.at[1]);
        return radius ? [{ radius, color: palette.level(ring.level), isDashed: at === 1 }] : [];
      }),
    );
    const horizon =
      Math.max(
        distanceToSite(viewpoint, scene.site),
        this.viewport.orbit.distance,
        100,
        ...circles.map(({ radius }) => radius),
      ) * 3;
    this.terrain.arrange(scene.site, horizon, palette, daylight);
    this.terrain.hasGround = !allSites;
    this.country.visible = allSites !== undefined;
    this.scene.fog = allSites ? this.country.fog : null;
    if (allSites) this.country.arrange(allSites, this.viewport.lens, daylight, this.terrain);
    this.rings.arrange(
      centreOf(scene.site),
      allSites ? this.country.rings(allSites, palette) : circles,
      this.viewport.lens,
    );
  }

  private labels(picture: SitePicture, palette: SitePalette, selected: number): Label[] {
    const { lens, isInside } = this.viewport;
    const { figures, frame } = this.animator;
    return [
      ...(isInside ? [] : gripLabels(picture, lens)),
      ...(picture.allSites ? this.country.labels(picture.allSites, lens, palette, isInside) : []),
      ...(isInside ? [] : guideLabels(picture, lens, palette)),
      ...(frame
        ? objectLabels(
            picture.scene.objects,
            figures,
            frame,
            lens,
            this.pool,
            { selected, hovered: this.hovered },
            picture.levelOf,
          )
        : []),
    ];
  }
}
