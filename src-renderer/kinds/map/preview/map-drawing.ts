import { Fog, Scene, Vector3, type WebGLRenderer } from 'three';
import type { Bodies, Point, SpatialFrame, Viewpoint } from '../../../../src-main/engine/regions/map/views';
import { bodyColours, type Colours, coloursOf } from '../../../panels/map/drawing/colours';
import { labelsOf } from '../../../panels/map/drawing/labels';
import { footprintMarks, gridMark, observerMarks, overlayMarks, watchedMarks } from '../../../panels/map/drawing/marks';
import { LabelLayer } from '../../../panels/preview/scene/label-layer';
import { type Area, Lens } from '../../../panels/preview/scene/lens';
import { Orbit } from '../../../panels/preview/scene/orbit';
import { type Drawn, RedrawLoop } from '../../../panels/preview/scene/redraw-loop';
import { isSoftware } from '../../../panels/preview/scene/webgl';
import type { ViewElements } from '../../../panels/preview/webgl-view';
import { around, boundsOf, centreOf, cornersOf } from '../../../run/map/bounds';
import { lookAt } from '../../../run/map/playback';
import { type MapState, mapState, viewpointOf } from '../../../run/map/store';
import { BodyMeshes } from './body-meshes';
import { eyeCamera, groundInView, movingSubject, onGround, pixelsAtOneMetre, projectionOf } from './cameras';
import { GroundMarks } from './ground-marks';
import { Motion } from './motion';
import { SceneryMeshes } from './scenery-meshes';

/** How many bodies get a shape of their own, with a GPU and without. */
const MOST_SHAPES = { hardware: 20_000, software: 1200 };
const FARTHEST_CAMERA = 200_000;
/** Steep enough to see into streets. */
const CAMERA_FROM = new Vector3(0, 0.8, 0.6);

/** Draws the preview of a crowd, traffic or units world. */
export class Theatre {
  readonly orbit: Orbit;
  readonly projection = projectionOf(
    () => this.lens,
    () => this.shown,
  );
  /** While the designer drags something, the camera stands still. */
  isGripping = false;
  private lens: Lens;
  private shown?: Bodies;
  private readonly scenery = new SceneryMeshes();
  private readonly overlays = new GroundMarks(false);
  private readonly footprints = new GroundMarks(false);
  private readonly guides = new GroundMarks(true);
  private readonly bodies: BodyMeshes;
  private readonly fog = new Fog(0);
  private readonly scene = new Scene().add(this.scenery, this.overlays, this.footprints, this.guides);
  private readonly hasGpu: boolean;
  private readonly motion = new Motion();
  private readonly labels: LabelLayer;
  private readonly loop: RedrawLoop;
  private overlaid?: { frame: SpatialFrame; colours: Colours };
  private framed?: { camera: MapState['camera']; centre?: Point };

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly elements: ViewElements,
  ) {
    this.hasGpu = !isSoftware(renderer);
    this.bodies = new BodyMeshes(MOST_SHAPES[this.hasGpu ? 'hardware' : 'software']);
    this.scene.add(this.bodies).fog = this.fog;
    this.loop = new RedrawLoop(renderer, elements.viewport, this.draw.bind(this), () => lookAt('preview', undefined));
    this.labels = new LabelLayer(elements.labels);
    this.orbit = new Orbit(elements.viewport, () => this.invalidate(), FARTHEST_CAMERA, CAMERA_FROM);
    this.lens = new Lens(this.orbit.camera, { x: 0, y: 0, width: 1, height: 1 });
  }

  /** Whether it shows what the observer sees. */
  get isInside(): boolean {
    return this.lens.camera !== this.orbit.camera;
  }

  invalidate(): void {
    this.loop.invalidate();
  }

  dispose(): void {
    lookAt('preview', undefined);
    this.orbit.dispose();
    for (const part of [this.scenery, this.overlays, this.footprints, this.guides, this.bodies]) part.release();
    this.elements.labels.replaceChildren();
    this.loop.dispose();
  }

  private draw(now: number, width: number, height: number): Drawn {
    const state = mapState();
    const { map: world, mapView: view, scenery } = state;
    if (!world || !view || !scenery) {
      lookAt('preview', undefined);
      return 'nothing';
    }
    const { bodies, viewpoint: glided, isMoving } = this.motion.at(view, now, state.playing && this.hasGpu);
    const viewpoint = state.observer === undefined && view.reading === 'path' ? glided : viewpointOf(state);
    const colours = coloursOf(world.layout);
    const whole = { x: 0, y: 0, width, height };
    this.shown = bodies;
    this.aim(state, bodies, viewpoint, whole);
    this.scenery.arrange(scenery, world.layout.bounds, colours);
    const { metresPerPixel } = this.projection;
    const grid = scenery.patches.some(({ role }) => role === 'road') ? [] : [gridMark(world.layout.bounds, colours)];
    if (this.overlaid?.frame !== view.frame || this.overlaid.colours !== colours)
      this.overlays.arrange([...grid, ...overlayMarks(view.frame, colours, metresPerPixel)], metresPerPixel);
    this.overlaid = { frame: view.frame, colours };
    const tints = bodyColours(colours, state.coloursByLevel.preview);
    const guides = [
      ...observerMarks(state, viewpoint, colours, metresPerPixel),
      ...watchedMarks(state, bodies, colours, metresPerPixel),
    ];
    const areas = guides.filter(({ form }) => form === 'polygons');
    this.footprints.arrange([...areas, ...footprintMarks(bodies, world.layout, tints)], metresPerPixel);
    this.guides.arrange(
      guides.filter(({ form }) => form !== 'polygons'),
      metresPerPixel,
    );

    const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = this.elements.eyes;
    const inset = { x, y, width: offsetWidth, height: offsetHeight };
    const hasInset = viewpoint !== undefined && !this.isInside && inset.width > 0;
    this.renderer.setClearColor(colours.sky);
    this.fog.color.set(colours.sky);
    for (const lens of hasInset ? [this.lens, new Lens(eyeCamera(viewpoint, inset), inset)] : [this.lens]) {
      this.bodies.arrange(bodies, world.layout.looks, tints, lens.camera, pixelsAtOneMetre(lens));
      this.scenery.showTo(lens, state.cutsDown && lens.camera === this.orbit.camera);
      this.render(lens, height);
    }
    const labels = labelsOf(state, bodies, viewpoint, colours, this.projection);
    const taken = { left: x, top: y, right: x + inset.width, bottom: y + inset.height };
    this.labels.show(this.isInside ? labels.filter(({ key }) => key.startsWith('body')) : labels, width, height, [
      taken,
    ]);
    const seen = [groundInView(this.lens), ...(viewpoint ? [around(viewpoint.at, viewpoint.range)] : [])];
    lookAt('preview', boundsOf(seen.slice(this.isInside ? 1 : 0).flatMap(cornersOf)));
    return isMoving ? 'moving' : 'still';
  }

  private aim(state: MapState, bodies: Bodies, viewpoint: Viewpoint | undefined, whole: Area): void {
    const { camera, map: world } = state;
    const { orbit, framed } = this;
    const moving = movingSubject(state, bodies, viewpoint);
    const centre = moving && centreOf(moving);
    if (camera !== framed?.camera) orbit.follow();
    else if (framed.centre && !centre) orbit.hold();
    else if (framed.centre && centre && !this.isGripping) orbit.shift(onGround(centre).sub(onGround(framed.centre)));
    this.framed = { camera, centre };
    const subject = moving ?? world?.layout.bounds ?? around([0, 0], 1);
    orbit.aim(whole.width / whole.height, () => cornersOf(subject).flatMap((at) => [onGround(at), onGround(at, 2)]));
    this.lens = new Lens(camera.view === 'eyes' && viewpoint ? eyeCamera(viewpoint, whole) : orbit.camera, whole);
  }

  /** The observer's range ends in fog. */
  private render(lens: Lens, fullHeight: number): void {
    const { renderer, fog } = this;
    const { camera, area } = lens;
    const isDesigner = camera === this.orbit.camera;
    this.guides.visible = isDesigner;
    this.footprints.visible = isDesigner;
    this.overlays.visible = lens === this.lens;
    for (const { specks } of [this.overlays, this.footprints]) specks.focus(pixelsAtOneMetre(lens));
    fog.near = camera.far * (isDesigner ? 1 : 0.6);
    fog.far = camera.far * (isDesigner ? 2 : 1);
    const box = [area.x, fullHeight - area.y - area.height, area.width, area.height] as const;
    renderer.setViewport(...box);
    renderer.setScissor(...box);
    renderer.setScissorTest(true);
    renderer.render(this.scene, camera);
  }
}
