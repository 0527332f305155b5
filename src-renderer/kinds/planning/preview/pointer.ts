import { MathUtils } from 'three';
import { followPointer } from '../../../shell/ui/pointer';
import { canDrag, drag, type Handle, select } from './controls/drag';
import { placeObserver } from './controls/flight';
import { visitSite } from './controls/site-flights';
import { currentViewpoint } from './model/store';
import { EYE, stepped, turned } from './model/viewpoint';
import type { Stage } from './site-drawing';

const METRES_PER_WHEEL_UNIT = 0.04;

/** Lets the pointer select and drag in the viewport. What it does not take goes on to the orbit camera. */
export function attachPointer(stage: Stage, viewport: HTMLElement, signal: AbortSignal): void {
  const local = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, top } = viewport.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const isInside = (): boolean => stage.picture?.camera.view === 'eyes';
  const labelUnder = ({ target }: Event): string | undefined =>
    target instanceof Element ? target.closest<HTMLElement>('.preview-label')?.dataset.key : undefined;

  function handleUnder(event: MouseEvent): Handle | undefined {
    const key = labelUnder(event);
    if (key === 'observer') return { kind: 'observer' };
    const index = stage.picture?.scene.objects.findIndex(({ name }) => key === `object ${name}`) ?? -1;
    return index >= 0 ? { kind: 'object', index } : stage.pick(...local(event));
  }

  /** A region is wide enough to be in the way of orbiting, so only its label drags it. */
  function isDraggable(handle: Handle, event: Event): boolean {
    if (isInside() || !canDrag(handle)) return false;
    return (
      handle.kind !== 'object' ||
      stage.picture?.scene.objects[handle.index].role !== 'region' ||
      labelUnder(event) !== undefined
    );
  }

  function press(event: PointerEvent): void {
    const [handle, viewpoint] = [handleUnder(event), currentViewpoint()];
    if (isInside()) event.stopPropagation();
    if (event.button !== 0 || !viewpoint) return;
    const site = labelUnder(event)?.match(/^site (.*)/s)?.[1];
    if (site) {
      event.stopPropagation();
      visitSite(site);
      return;
    }
    if (handle && isDraggable(handle, event)) {
      event.stopPropagation();
      stage.orbit.hold();
      const height = stage.gripHeight(handle, ...local(event));
      drag(handle, event, (pointer) => {
        const point = stage.lens.pointAt(...local(pointer), height);
        return point && [point.x, point.z];
      });
      return;
    }
    const radians = MathUtils.degToRad(EYE.degrees) / stage.lens.area.height;
    followPointer(event, {
      move: ({ clientX, clientY }) =>
        isInside() &&
        placeObserver(turned(viewpoint, (clientX - event.clientX) * radians, (clientY - event.clientY) * radians)),
      end: (hasMoved) => hasMoved || select(handle),
    });
  }

  function hover(event: PointerEvent): void {
    if (event.buttons !== 0) return;
    const handle = handleUnder(event);
    stage.hover(handle);
    viewport.style.cursor = handle && !isDraggable(handle, event) ? 'pointer' : handle ? 'move' : '';
  }

  function wheel(event: WheelEvent): void {
    const viewpoint = currentViewpoint();
    if (!isInside() || !viewpoint) return;
    event.stopPropagation();
    const pace = stage.picture?.allSites ? 1 + viewpoint.at[1] / 15 : 1;
    placeObserver(stepped(viewpoint, -event.deltaY * METRES_PER_WHEEL_UNIT * pace, 0, 0));
  }

  viewport.addEventListener('pointerdown', press, { signal, capture: true });
  viewport.addEventListener('wheel', wheel, { signal, capture: true, passive: true });
  viewport.addEventListener('pointermove', hover, { signal });
  viewport.addEventListener('pointerleave', () => stage.hover(undefined), { signal });
}
