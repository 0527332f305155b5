import { Fog, Scene } from 'three';
import type { Bounds, SpatialFrame } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { type Colours, coloursOf } from '../../../panels/map/drawing/colours';
import { type Mark, observerMarks, overlayMarks, shapeOf } from '../../../panels/map/drawing/marks';
import type { Drawing, PictureSteps, Viewport } from '../../../panels/preview/scene/drawing';
import { Lens } from '../../../panels/preview/scene/lens';
import { isSoftware } from '../../../panels/preview/scene/webgl';
import { useCamera } from '../../../run/camera';
import { around, centreOf, cornersOf } from '../../../run/map/bounds';
import { lookAtCity, useCity } from '../../../run/map/city';
import { mapState } from '../../../run/map/store';
import { useWorld } from '../../../run/store';
import { BodyMeshes } from '../../map/preview/body-meshes';
import { Escort, eyeCamera, groundInView, onGround, pixelsAtOneMetre, projectionOf } from '../../map/preview/cameras';
import { FrameInterpolator } from '../../map/preview/frame-interpolator';
import { GroundMarks } from '../../map/preview/ground-marks';
import { selectedIn, subjectOf } from '../model/selection';
import { walkerOf } from '../model/walker';
import { type CityPicture, cityColours, cityLabels, namedMarks, selectionMarks } from './city-marks';
import { townWardrobe } from './figures';
import { currentMood, type Mood } from './mood';
import { TownMeshes } from './town-meshes';

/** How many bodies get a shape of their own, with a GPU and without. */
const MOST_SHAPES = { hardware: 6000, software: 500 };
/** At eye level, people are drawn within so many metres, and houses until the haze ends. */
const EYE_METRES = { people: 130, haze: 420 };
const WIDEST_EYE_DEGREES = 90;
/** A followed person is framed by so many metres to each side. */
const BODY_FRAME_METRES = 16;

/** Draws the maps within a planning world, with its named people. */
export class CityDrawing implements Drawing {
  readonly projection = projectionOf(
    () => this.viewport.lens,
    () => this.picture?.bodies,
  );
  /** What was drawn last. */
  picture?: CityPicture;
  private readonly town = new TownMeshes();
  private readonly overlays = new GroundMarks(false);
  private readonly marks = new GroundMarks(false);
  private readonly guides = new GroundMarks(true);
  private readonly wardrobe = townWardrobe();
  private readonly bodies: BodyMeshes;
  private readonly fog = new Fog(0);
  readonly scene = new Scene().add(this.town, this.overlays, this.marks, this.guides);
  private readonly hasGpu: boolean;
  private readonly motion = new FrameInterpolator();
  private readonly escort: Escort;
  private overlaid?: { frame: SpatialFrame; colours: Colours };

  constructor(private readonly viewport: Viewport) {
    this.hasGpu = !isSoftware(viewport.renderer);
    this.bodies = new BodyMeshes(MOST_SHAPES[this.hasGpu ? 'hardware' : 'software'], this.wardrobe);
    this.escort = new Escort(viewport);
    this.scene.add(this.bodies).fog = this.fog;
  }

  nextPicture(now: number): PictureSteps | undefined {
    const state = useWorld.getState();
    const { city, cityView: view } = state;
    if (!city || !view) {
      this.onHidden();
      return undefined;
    }
    const { bodies, viewpoint: glided, isMoving } = this.motion.at(view, now, state.playing && this.hasGpu);
    const viewpoint = state.observer === undefined && view.observer === 'path' ? glided : walkerOf(state);
    const selected = selectedIn(view.frame);
    const subject: Point | undefined = selected < 0 ? subjectOf(view) : [bodies.x[selected], bodies.y[selected]];
    const colours = coloursOf(city.layout);
    const picture = { city, view, bodies, viewpoint, selected, subject, colours };
    const mood = currentMood();
    const tints = cityColours(colours, mapState().coloursByLevel.preview);
    const moving = movingSubject(picture);
    this.picture = picture;
    this.escort.goAlongWith(moving && centreOf(moving));
    const fieldOfView = Math.min(viewpoint?.fieldOfView ?? 0, WIDEST_EYE_DEGREES);
    return {
      sky: mood.horizon,
      isMoving,
      subject: () => cornersOf(moving ?? city.layout.bounds).flatMap((at) => [onGround(at), onGround(at, 2)]),
      observerLens: (area) =>
        viewpoint && new Lens(eyeCamera({ ...viewpoint, fieldOfView, range: EYE_METRES.haze }, area), area),
      arrange: () => this.arrange(picture, mood),
      prepareFor: (lens) => {
        this.bodies.arrange(bodies, city.layout.looks, tints, lens.camera, pixelsAtOneMetre(lens));
        this.prepareFor(lens);
      },
      labels: () => cityLabels(picture, this.projection, this.viewport.isInside ? viewpoint?.at : undefined),
    };
  }

  onHidden(): void {
    lookAtCity();
  }

  release(): void {
    this.onHidden();
    for (const part of [this.town, this.overlays, this.marks, this.guides, this.bodies]) part.release();
  }

  private arrange(picture: CityPicture, mood: Mood): void {
    const { city, view, viewpoint, colours } = picture;
    const { metresPerPixel } = this.projection;
    const { lens, isInside } = this.viewport;
    this.fog.color.set(mood.horizon);
    this.wardrobe.material.color.set(mood.light).addScalar(0.25);
    this.town.arrange(city, mood, colours);
    if (this.overlaid?.frame !== view.frame || this.overlaid.colours !== colours) {
      this.overlays.arrange(overlayMarks(view.frame, colours, metresPerPixel), metresPerPixel);
      this.overlaid = { frame: view.frame, colours };
    }
    const state = mapState();
    const path = state.showsPath && view.observer === 'path' ? city.path : [];
    const selection = selectionMarks(picture, metresPerPixel);
    this.marks.arrange(
      [namedMarks(picture, metresPerPixel, isInside ? viewpoint : undefined), ...(isInside ? selection : [])],
      metresPerPixel,
    );
    const guides = isInside
      ? []
      : [...observerMarks({ ...state, showsPath: false }, viewpoint, colours, metresPerPixel), ...selection];
    this.guides.arrange([pathMark(path, colours), ...guides], metresPerPixel);
    lookAtCity(isInside ? undefined : groundInView(lens), EYE_METRES.people);
  }

  /** Only the designer sees guides and lowered houses, and only the observer has a sky and a haze. */
  private prepareFor(lens: Lens): void {
    const isDesigner = lens.camera === this.viewport.orbit.camera;
    // A house must not hide the person whom the camera goes along with.
    const isLow = useCity.getState().lowersHouses || useCamera.getState().camera.view === 'body';
    this.town.showTo(lens, isDesigner && isLow);
    this.scene.background = (!isDesigner && this.town.sky) || null;
    this.guides.visible = isDesigner;
    for (const marks of [this.overlays, this.marks]) {
      marks.visible = lens === this.viewport.lens;
      marks.specks.focus(pixelsAtOneMetre(lens));
    }
    this.fog.near = lens.camera.far * (isDesigner ? 1 : 0.08);
    this.fog.far = lens.camera.far * (isDesigner ? 2 : 1);
  }
}

function pathMark(path: Point[], { accent: colour }: Colours): Mark {
  return { form: 'lines', shapes: shapeOf(path), colour, alpha: 0.6, pixels: 1.5 };
}

/** The area around the observer or the person that the camera goes along with, if it does. */
function movingSubject({ viewpoint, subject }: CityPicture): Bounds | undefined {
  const { view } = useCamera.getState().camera;
  if (view === 'overview') return viewpoint && around(viewpoint.at, viewpoint.range * 0.8);
  return view === 'body' && subject ? around(subject, BODY_FRAME_METRES) : undefined;
}
