/** A press that moves less than this is a click. */
const SLACK_PIXELS = 4;

interface Gesture {
  move?(event: PointerEvent): void;
  /** It is not called if Escape or the system cancels the gesture. */
  end(hasMoved: boolean): void;
  cancel?(): void;
}

/** Follows a pointer from its press to its release, wherever it goes. */
export function followPointer(press: MouseEvent, gesture: Gesture): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const finish = (last?: () => void): void => {
    listening.abort();
    last?.();
  };
  const move = (event: PointerEvent): void => {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= SLACK_PIXELS;
    if (hasMoved) gesture.move?.(event);
  };
  window.addEventListener('pointermove', move, options);
  window.addEventListener('pointerup', () => finish(() => gesture.end(hasMoved)), options);
  window.addEventListener('pointercancel', () => finish(gesture.cancel), options);
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && finish(gesture.cancel), options);
}

/** Where the pointer is, in CSS pixels from an element's top left corner. */
export function pixelOf({ clientX, clientY }: MouseEvent, element: Element): [x: number, y: number] {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}
