import type { ReactNode } from 'react';
import { Vector3 } from 'three';
import {
  click,
  cursorAt,
  dragGrip,
  gripAt,
  type MapProjection,
  teleportObserver,
} from '../../../panels/map/drawing/gestures';
import { frameParts } from '../../../panels/map/frame-parts';
import { MapCanvas } from '../../../panels/map/map-canvas';
import type { PreviewKind } from '../../../panels/preview/kind';
import type { PointerTools, Viewport } from '../../../panels/preview/scene/drawing';
import { labelKeyOf } from '../../../panels/preview/scene/label-layer';
import { useCamera } from '../../../run/camera';
import { stepFrom } from '../../../run/map/bounds';
import { currentStand, placeObserver, walkingSpeed } from '../../../run/map/observer';
import { useMapUi, viewpointOf, watchedBodies } from '../../../run/map/store';
import { useWorld } from '../../../run/store';
import { pixelOf } from '../../../shell/ui/pointer';
import { MapDrawing } from './map-drawing';

const DEGREES_PER_PIXEL = 0.15;
const SECONDS_PER_WHEEL_UNIT = 0.003;

export default {
  frame: frameParts('preview'),
  drawing: {
    // The camera looks down steeply enough to see into streets.
    orbit: { maxDistance: 200_000, from: new Vector3(0, 0.8, 0.6) },
    stores: [useMapUi],
    create(viewport) {
      const drawing = new MapDrawing(viewport);
      return { drawing, pointer: pointerTools(drawing.projection, viewport) };
    },
  },
  useViews() {
    const hasBody = useMapUi((state) => watchedBodies(state).length > 0);
    const hasObserver = useHasObserver();
    return [
      { view: 'site', label: 'Frame the world' },
      { view: 'overview', label: 'Go with the observer', disabled: !hasObserver },
      { view: 'body', label: 'Go with the selected body', disabled: !hasBody },
      { view: 'eyes', label: "Look through the observer's eyes", disabled: !hasObserver },
    ];
  },
  useHasInset: useHasObserver,
  flat: { picture: <FlatMap />, notice: 'WebGL is not available, so this is a map.' },
} satisfies PreviewKind;

function useHasObserver(): boolean {
  return useWorld((state) => viewpointOf(state) !== undefined);
}

function FlatMap(): ReactNode {
  return <MapCanvas surface="preview" camera={useCamera((state) => state.camera)} />;
}

function pointerTools(projection: MapProjection, viewport: Viewport): PointerTools {
  const { element } = viewport;
  return {
    grab(press) {
      const grip = labelKeyOf(press) === 'observer' ? 'observer' : gripAt(projection, pixelOf(press, element));
      if (grip !== undefined) dragGrip(grip, press, projection, element);
      return grip !== undefined;
    },
    click: (press) => click(press, projection, element),
    doubleClick: (event) => teleportObserver(event, projection, element),
    hover: (event) => cursorAt(projection, pixelOf(event, element), !viewport.isInside),
    lookAround() {
      const { heading } = currentStand();
      return (right) => placeObserver({ heading: heading - right * DEGREES_PER_PIXEL });
    },
    walk(units) {
      const { at, heading } = currentStand();
      placeObserver({ at: stepFrom(at, heading, units * SECONDS_PER_WHEEL_UNIT * walkingSpeed()) });
    },
  };
}
