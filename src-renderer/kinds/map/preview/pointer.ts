import { click, cursorAt, dragGrip, gripAt, teleportObserver } from '../../../panels/map/drawing/gestures';
import { stepFrom } from '../../../run/map/bounds';
import { currentStand, placeObserver, walkingSpeed } from '../../../run/map/observer';
import { followPointer, pixelOf } from '../../../shell/ui/pointer';
import type { Theatre } from './map-drawing';

const DEGREES_PER_PIXEL = 0.15;
const SECONDS_PER_WHEEL_UNIT = 0.003;

/** Lets the pointer select and drag in the viewport. What it does not take goes on to the orbit camera. */
export function attachPointer(theatre: Theatre, viewport: HTMLElement, signal: AbortSignal): void {
  const { projection } = theatre;

  function press(event: PointerEvent): void {
    const { isInside } = theatre;
    const isOnLabel = event.target instanceof Element && event.target.closest('[data-key="observer"]') !== null;
    const grip = isInside ? undefined : isOnLabel ? 'observer' : gripAt(projection, pixelOf(event, viewport));
    if (isInside) event.stopPropagation();
    if (event.button !== 0) return;
    if (grip !== undefined) {
      event.stopPropagation();
      theatre.orbit.hold();
      theatre.isGripping = true;
      dragGrip(grip, event, projection, viewport);
      return;
    }
    const { heading } = currentStand();
    followPointer(event, {
      move: ({ clientX }) =>
        isInside && placeObserver({ heading: heading + (event.clientX - clientX) * DEGREES_PER_PIXEL }),
      end: (hasMoved) => hasMoved || click(event, projection, viewport),
    });
  }

  function hover(event: PointerEvent): void {
    if (event.buttons === 0) viewport.style.cursor = cursorAt(projection, pixelOf(event, viewport), !theatre.isInside);
  }

  function wheel(event: WheelEvent): void {
    if (!theatre.isInside) return;
    event.stopPropagation();
    const { at, heading } = currentStand();
    placeObserver({ at: stepFrom(at, heading, -event.deltaY * SECONDS_PER_WHEEL_UNIT * walkingSpeed()) });
  }

  function release(): void {
    theatre.isGripping = false;
  }

  viewport.addEventListener('pointerdown', press, { signal, capture: true });
  viewport.addEventListener('wheel', wheel, { signal, capture: true, passive: true });
  viewport.addEventListener('pointermove', hover, { signal });
  viewport.addEventListener('dblclick', (event) => teleportObserver(event, projection, viewport), { signal });
  window.addEventListener('pointerup', release, { signal });
}
