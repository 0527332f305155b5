/** What the keys, the pointer and the wheel do in the timeline. */

import { type ComponentProps, type KeyboardEvent, type MouseEvent, useRef, type WheelEvent } from 'react';
import { seek, stepBack, stepForward, togglePlay } from '../../run/playback';
import { isMenuKey } from '../../shell/ui/context-menu';
import { showError } from '../../shell/ui/toast';
import type { Spot, TimelineKind, Tracks } from './kind';
import { panBy, setScrubbing, useTimeAxis, ZOOM_STEP, zoomBy, zoomToFit } from './time-axis';

/** A press that moves further than this, in pixels, is a drag. */
const CLICK_SLACK = 4;

const KEYS: TimelineKind['keys'] = {
  ' ': togglePlay,
  '.': stepForward,
  ',': stepBack,
  Home: () => seek(0),
  End: () => seek(Number.POSITIVE_INFINITY),
  'Shift+ArrowRight': () => panBy(useTimeAxis.getState().width / 2),
  'Shift+ArrowLeft': () => panBy(-useTimeAxis.getState().width / 2),
  '+': () => zoomBy(ZOOM_STEP),
  '=': () => zoomBy(ZOOM_STEP),
  '-': () => zoomBy(1 / ZOOM_STEP),
  '0': zoomToFit,
};

export function onKeyDown(event: KeyboardEvent, kind: TimelineKind): void {
  const keys = { ...KEYS, ...kind.keys };
  const { x, y, width, height } = event.currentTarget.getBoundingClientRect();
  const showMenu = (): unknown => kind.showMenu?.({ clientX: x + width / 2, clientY: y + height / 3 });
  const action =
    (kind.showMenu && isMenuKey(event) && showMenu) ||
    (event.shiftKey && keys[`Shift+${event.key}`]) ||
    keys[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  Promise.resolve(action()).catch(showError);
}

/** The pointer's distance to the right of the column of names. */
function xOf(event: MouseEvent, { gutter }: Tracks): number {
  return event.clientX - event.currentTarget.getBoundingClientRect().left - gutter;
}

/** The time under the pointer, or the nearest in view. */
function timeOf(event: MouseEvent, tracks: Tracks): number {
  const { from, scale, width } = useTimeAxis.getState();
  return from + Math.max(0, Math.min(width, xOf(event, tracks))) / scale;
}

/**
 * The wheel zooms over the ruler, scrolls lanes that do not fit, and pans elsewhere. Ctrl always zooms, and Shift pans.
 */
export function onWheel(event: WheelEvent, tracks: Tracks): void {
  const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
  const { top, height } = event.currentTarget.getBoundingClientRect();
  const y = event.clientY - top;
  const isSideways = shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
  const scrollsLanes = y >= tracks.lanesTop && tracks.lanesTop + tracks.laneCount * tracks.laneHeight > height;
  if (ctrlKey || metaKey || (y < tracks.scrubHeight && !isSideways))
    zoomBy(Math.exp(-deltaY / 400), Math.max(0, xOf(event, tracks)));
  else if (isSideways || !scrollsLanes) panBy(deltaX + deltaY);
}

/** Over the ruler, a press or a drag moves the playhead. */
export function scrubGestures(tracks: Tracks): ComponentProps<'div'> {
  return {
    onPointerDown(event) {
      if (event.button !== 0 || xOf(event, tracks) < 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setScrubbing(true);
      void seek(timeOf(event, tracks));
    },
    onPointerMove(event) {
      const time = timeOf(event, tracks);
      event.currentTarget.title = tracks.describe({ time }) ?? '';
      if (event.currentTarget.hasPointerCapture(event.pointerId)) void seek(time);
    },
    onLostPointerCapture: () => setScrubbing(false),
  };
}

/** Over the lanes, a drag pans. Clicks go to the kind of region. */
export function useLaneGestures(tracks: Tracks): ComponentProps<'div'> {
  const press = useRef({ x: 0, hasDragged: false }).current;
  const spotOf = (event: MouseEvent): Spot => {
    const list = event.currentTarget;
    const lane = (event.clientY - list.getBoundingClientRect().top + list.scrollTop) / tracks.laneHeight;
    return { time: timeOf(event, tracks), lane };
  };
  const isOverTime = (event: MouseEvent): boolean => xOf(event, tracks) >= 0;
  return {
    onPointerDown(event) {
      Object.assign(press, { x: event.clientX, hasDragged: false });
      const isOnScrollbar = xOf(event, tracks) + tracks.gutter >= event.currentTarget.clientWidth;
      if (event.button === 0 && isOverTime(event) && !isOnScrollbar)
        event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      event.currentTarget.title = (isOverTime(event) && tracks.describe(spotOf(event))) || '';
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      if (!press.hasDragged && Math.abs(event.clientX - press.x) < CLICK_SLACK) return;
      panBy(press.x - event.clientX);
      Object.assign(press, { x: event.clientX, hasDragged: true });
    },
    onClick: (event) => isOverTime(event) && !press.hasDragged && tracks.onLaneClick?.(spotOf(event)),
    onContextMenu: (event) => tracks.onLaneMenu?.(spotOf(event), !isOverTime(event), event),
    onDoubleClick: (event) => isOverTime(event) && tracks.onLaneDoubleClick?.(spotOf(event)),
  };
}
