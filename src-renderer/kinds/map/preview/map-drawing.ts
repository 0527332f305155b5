import { Fog, Scene } from 'three';
import type { Bodies, SpatialFrame, Viewpoint } from '../../../../src-main/engine/regions/map/views';
import { bodyColours, type Colours, coloursOf } from '../../../panels/map/drawing/colours';
import { labelsOf } from '../../../panels/map/drawing/labels';
import { footprintMarks, gridMark, observerMarks, overlayMarks, watchedMarks } from '../../../panels/map/drawing/marks';
import type { Drawing, PictureSteps, Viewport } from '../../../panels/preview/scene/drawing';
import { Lens } from '../../../panels/preview/scene/lens';
import { isSoftware } from '../../../panels/preview/scene/webgl';
import { around, boundsOf, centreOf, cornersOf } from '../../../run/map/bounds';
import { lookAt } from '../../../run/map/requests';
import { mapState, viewpointOf } from '../../../run/map/store';
import { BodyMeshes } from './body-meshes';
import { Escort, eyeCamera, groundInView, movingSubject, onGround, pixelsAtOneMetre, projectionOf } from './cameras';
import { FrameInterpolator } from './frame-interpolator';
import { GroundMarks } from './ground-marks';
import { SceneryMeshes } from './scenery-meshes';

/** How many bodies get a shape of their own, with a GPU and without. */
const MOST_SHAPES = { hardware: 20_000, software: 1200 };

/** Draws a crowd, traffic or units world. */
export class MapDrawing implements Drawing {
  readonly projection = projectionOf(
    () => this.viewport.lens,
    () => this.shown,
  );
  private shown?: Bodies;
  private readonly scenery = new SceneryMeshes();
  private readonly overlays = new GroundMarks(false);
  private readonly footprints = new GroundMarks(false);
  private readonly guides = new GroundMarks(true);
  private readonly bodies: BodyMeshes;
  private readonly fog = new Fog(0);
  readonly scene = new Scene().add(this.scenery, this.overlays, this.footprints, this.guides);
  private readonly hasGpu: boolean;
  private readonly motion = new FrameInterpolator();
  private overlaid?: { frame: SpatialFrame; colours: Colours };
  private readonly escort: Escort;

  constructor(private readonly viewport: Viewport) {
    this.hasGpu = !isSoftware(viewport.renderer);
    this.bodies = new BodyMeshes(MOST_SHAPES[this.hasGpu ? 'hardware' : 'software']);
    this.escort = new Escort(viewport);
    this.scene.add(this.bodies).fog = this.fog;
  }

  nextPicture(now: number): PictureSteps | undefined {
    const state = mapState();
    const { map, mapView: view, scenery } = state;
    if (!map || !view || !scenery) {
      this.onHidden();
      return undefined;
    }
    const { layout } = map;
    const { bodies, viewpoint: glided, isMoving } = this.motion.at(view, now, state.playing && this.hasGpu);
    const viewpoint = state.observer === undefined && view.observer === 'path' ? glided : viewpointOf(state);
    const colours = coloursOf(layout);
    const tints = bodyColours(colours, state.coloursByLevel.preview);
    const moving = movingSubject(state, bodies, viewpoint);
    this.shown = bodies;
    this.escort.goAlongWith(moving && centreOf(moving));
    return {
      sky: colours.sky,
      isMoving,
      subject: () => cornersOf(moving ?? layout.bounds).flatMap((at) => [onGround(at), onGround(at, 2)]),
      observerLens: (area) => viewpoint && new Lens(eyeCamera(viewpoint, area), area),
      arrange: () => {
        const { metresPerPixel } = this.projection;
        this.fog.color.set(colours.sky);
        this.scenery.arrange(scenery, layout.bounds, colours);
        if (this.overlaid?.frame !== view.frame || this.overlaid.colours !== colours) {
          const grid = scenery.patches.some(({ role }) => role === 'road') ? [] : [gridMark(layout.bounds, colours)];
          this.overlays.arrange([...grid, ...overlayMarks(view.frame, colours, metresPerPixel)], metresPerPixel);
          this.overlaid = { frame: view.frame, colours };
        }
        const guides = [
          ...observerMarks(state, viewpoint, colours, metresPerPixel),
          ...watchedMarks(state, bodies, colours, metresPerPixel),
        ];
        const areas = guides.filter(({ form }) => form === 'polygons');
        this.footprints.arrange([...areas, ...footprintMarks(bodies, layout, tints)], metresPerPixel);
        this.guides.arrange(
          guides.filter(({ form }) => form !== 'polygons'),
          metresPerPixel,
        );
        this.reportGroundInView(viewpoint);
      },
      prepareFor: (lens) => {
        this.bodies.arrange(bodies, layout.looks, tints, lens.camera, pixelsAtOneMetre(lens));
        this.prepareFor(lens, state.lowersWalls);
      },
      labels: () => {
        const labels = labelsOf(state, bodies, viewpoint, colours, this.projection);
        return this.viewport.isInside ? labels.filter(({ key }) => key.startsWith('body')) : labels;
      },
    };
  }

  onHidden(): void {
    lookAt('preview', undefined);
  }

  release(): void {
    this.onHidden();
    for (const part of [this.scenery, this.overlays, this.footprints, this.guides, this.bodies]) part.release();
  }

  /** The worker sends only the bodies that the designer or the observer has in view. */
  private reportGroundInView(viewpoint: Viewpoint | undefined): void {
    const { lens, isInside } = this.viewport;
    const seen = [
      ...(isInside ? [] : [groundInView(lens)]),
      ...(viewpoint ? [around(viewpoint.at, viewpoint.range)] : []),
    ];
    lookAt('preview', boundsOf(seen.flatMap(cornersOf)));
  }

  /** Only the designer sees guides and lowered walls, and the observer's range ends in fog. */
  private prepareFor(lens: Lens, lowersWalls: boolean): void {
    const isDesigner = lens.camera === this.viewport.orbit.camera;
    this.scenery.showTo(lens, lowersWalls && isDesigner);
    this.guides.visible = isDesigner;
    this.footprints.visible = isDesigner;
    this.overlays.visible = lens === this.viewport.lens;
    for (const { specks } of [this.overlays, this.footprints]) specks.focus(pixelsAtOneMetre(lens));
    this.fog.near = lens.camera.far * (isDesigner ? 1 : 0.6);
    this.fog.far = lens.camera.far * (isDesigner ? 2 : 1);
  }
}
