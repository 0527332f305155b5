import { MathUtils } from 'three';
import type { PointerTools, Viewport } from '../../../panels/preview/scene/drawing';
import { labelKeyOf } from '../../../panels/preview/scene/label-layer';
import { pixelOf } from '../../../shell/ui/pointer';
import { canDrag, drag, type Handle, select } from './controls/drag';
import { placeObserver } from './controls/flight';
import { visitSite } from './controls/site-flights';
import { currentViewpoint } from './model/store';
import { EYE, stepped, turned } from './model/viewpoint';
import type { SiteDrawing } from './site-drawing';

const METRES_PER_WHEEL_UNIT = 0.04;

/** The pointer selects and drags objects, occluders and the observer, and flies to a site whose name is clicked. */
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
    if (viewport.isInside || !canDrag(handle) || siteUnder(event)) return false;
    const isRegion = handle.kind === 'object' && drawing.picture?.scene.objects[handle.index].role === 'region';
    return !isRegion || labelKeyOf(event) !== undefined;
  }

  return {
    grab(press) {
      const handle = handleUnder(press);
      if (!handle || !isDraggable(handle, press)) return false;
      const height = drawing.gripHeight(handle, ...pixel(press));
      drag(handle, press, (event) => {
        const point = viewport.lens.pointAt(...pixel(event), height);
        return point && [point.x, point.z];
      });
      return true;
    },
    click(press) {
      const site = siteUnder(press);
      if (site) visitSite(site);
      else select(handleUnder(press));
    },
    hover(event) {
      const handle = handleUnder(event);
      drawing.hover(handle);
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
