import { MathUtils, Vector3 } from 'three';
import type { PointerTools, Viewport } from '../../../panels/preview/scene/drawing';
import { labelKeyOf } from '../../../panels/preview/scene/label-layer';
import { pixelOf } from '../../../shell/ui/pointer';
import { click, grab, pressToJoin, type Surface } from './building/gestures';
import { showMenuUnder } from './building/picture-menu';
import { useBuilding } from './building/store';
import type { Handle, Locator } from './controls/drag';
import { placeObserver } from './controls/flight';
import { dragGrip } from './controls/grip-drag';
import { visitSite } from './controls/site-flights';
import { GRIPS, type Grip } from './model/occluder-grips';
import { currentViewpoint } from './model/store';
import { EYE, stepped, turned } from './model/viewpoint';
import type { SiteDrawing } from './site-drawing';

const METRES_PER_WHEEL_UNIT = 0.04;

/** The pointer builds, selects and drags objects, occluders and the observer, and flies to a site whose name is clicked. */
export function pointerTools(drawing: SiteDrawing, viewport: Viewport): PointerTools {
  const pixel = (event: MouseEvent): [number, number] => pixelOf(event, viewport.element);

  function handleUnder(event: MouseEvent): Handle | undefined {
    const key = labelKeyOf(event);
    if (key === 'observer') return { kind: 'observer' };
    const index = drawing.picture?.scene.objects.findIndex(({ name }) => key === `object ${name}`) ?? -1;
    return index >= 0 ? { kind: 'object', index } : drawing.pick(...pixel(event));
  }

  function siteUnder(event: Event): string | undefined {
    return labelKeyOf(event)?.match(/^site (.*)/s)?.[1];
  }

  /** A region is wide enough to be in the way of orbiting, so only its label drags it. */
  function isDraggable(handle: Handle, event: Event): boolean {
    if (viewport.isInside || siteUnder(event)) return false;
    const isRegion = handle.kind === 'object' && drawing.picture?.scene.objects[handle.index].role === 'region';
    return !isRegion || labelKeyOf(event) !== undefined;
  }

  function locatorAt(height: number): Locator {
    return (event) => {
      const point = viewport.lens.pointAt(...pixel(event), height);
      return point && [point.x, point.z];
    };
  }

  /** The handle of the height moves up and down, and the others along the ground. */
  function grabGrip(grip: Grip, press: MouseEvent): void {
    const { at = [0, 0] } = drawing.picture?.scene.occluders[drawing.picture.selectedOccluder ?? -1] ?? {};
    const { lens } = viewport;
    const [foot, top] = [0, 1].map((height) => lens.toScreen(new Vector3(at[0], height, at[1])).y);
    const metresPerPixel = Math.min(1 / Math.abs(foot - top), 4 * lens.metresPerPixel(new Vector3(at[0], 0, at[1])));
    dragGrip(grip, press, (event) =>
      grip === 'height' ? [0, -event.clientY * metresPerPixel, 0] : lens.pointAt(...pixel(event), 0)?.toArray(),
    );
  }

  const surface: Surface = { locate: locatorAt(0), handleUnder };

  return {
    grab(press) {
      const { tool } = useBuilding.getState();
      const grip = GRIPS.find((each) => labelKeyOf(press) === `grip ${each}`);
      if (grip) {
        grabGrip(grip, press);
        return true;
      }
      if (tool) return tool === 'join' && pressToJoin(press, surface);
      const handle = handleUnder(press);
      if (!handle || !isDraggable(handle, press)) return false;
      grab(handle, press, surface, locatorAt(drawing.gripHeight(handle, ...pixel(press))));
      return true;
    },
    click(press) {
      const site = siteUnder(press);
      if (site) visitSite(site);
      else click(press, surface);
    },
    menu: (press) => showMenuUnder(press, surface),
    hover(event) {
      const handle = handleUnder(event);
      drawing.hover(handle);
      if (useBuilding.getState().tool) return 'crosshair';
      if (!handle) return '';
      return isDraggable(handle, event) ? 'move' : 'pointer';
    },
    leave: () => drawing.hover(undefined),
    lookAround() {
      const viewpoint = currentViewpoint();
      const radians = MathUtils.degToRad(EYE.degrees) / viewport.lens.area.height;
      return (right, down) => viewpoint && placeObserver(turned(viewpoint, right * radians, down * radians));
    },
    walk(units) {
      const viewpoint = currentViewpoint();
      if (!viewpoint) return;
      const pace = drawing.picture?.allSites ? 1 + viewpoint.at[1] / 15 : 1;
      placeObserver(stepped(viewpoint, units * METRES_PER_WHEEL_UNIT * pace, 0, 0));
    },
  };
}
