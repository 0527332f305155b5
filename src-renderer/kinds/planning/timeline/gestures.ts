import { type ComponentProps, type MouseEvent, useRef, type WheelEvent } from 'react';
import type { ActionView } from '../../../../src-main/engine/regions/planning/site/views';
import { chooseSite } from '../../../panels/sites/store';
import { seek, selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { remarksOn } from '../../../run/wording';
import { type Block, blockAt } from './blocks';
import type { Geometry } from './geometry';
import type { ShownLanes } from './shown-turns';
import { panBy, setUnfolded, useTimeline, zoomBy } from './store';

/** A press that moves further than this, in pixels, is a drag. */
const CLICK_SLACK = 4;

function xOf(event: MouseEvent, { gutter }: Geometry): number {
  return event.clientX - event.currentTarget.getBoundingClientRect().left - gutter;
}

function timeOf(event: MouseEvent, geometry: Geometry): number {
  const { from, scale } = useTimeline.getState();
  return from + xOf(event, geometry) / scale;
}

/** Over the ruler and the curve, a drag scrubs and the wheel zooms. */
export function scrubGestures(geometry: Geometry): ComponentProps<'div'> {
  return {
    onPointerDown(event) {
      if (event.button !== 0 || xOf(event, geometry) < 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      void seek(timeOf(event, geometry));
    },
    onPointerMove(event) {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const { from, scale, width } = useTimeline.getState();
      void seek(Math.max(from, Math.min(from + width / scale, timeOf(event, geometry))));
    },
    onWheel: (event) => onWheel(event, geometry, 'zoom'),
  };
}

export function onWheel(event: WheelEvent, geometry: Geometry, plain: 'zoom' | 'pan' | 'scroll'): void {
  const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
  const isSideways = shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
  if (ctrlKey || metaKey || (plain === 'zoom' && !isSideways))
    zoomBy(Math.exp(-deltaY / 400), Math.max(0, xOf(event, geometry)));
  else if (isSideways || plain === 'pan') panBy(deltaX + deltaY);
}

/** Over the lanes, a drag pans, a click selects and a double click folds. */
export function useLaneGestures(geometry: Geometry, lanes: ShownLanes): ComponentProps<'div'> {
  const press = useRef({ x: 0, hasDragged: false }).current;
  const pointedAt = (event: MouseEvent): Partial<Block> & { action?: ActionView; otherSite?: string } => {
    if (xOf(event, geometry) < 0) return {};
    const { currentTarget: list } = event;
    const lane = (event.clientY - list.getBoundingClientRect().top + list.scrollTop) / geometry.laneHeight;
    const { site = lanes.chosen, agent: owner } = lanes.rows[Math.floor(lane) - lanes.first] ?? {};
    const block = blockAt(lanes.blocks.get(site) ?? [], timeOf(event, geometry), lane % 1);
    const action = block?.turn.actions.find(({ agent }) => agent === owner);
    return { ...block, action, otherSite: site === lanes.chosen ? undefined : site };
  };
  return {
    onPointerDown(event) {
      Object.assign(press, { x: event.clientX, hasDragged: false });
      const x = xOf(event, geometry);
      if (x >= 0 && x + geometry.gutter < event.currentTarget.clientWidth)
        event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const { action } = pointedAt(event);
      event.currentTarget.title = action
        ? [action.sentence, action.text, remarksOn(action)].filter(Boolean).join('\n')
        : '';
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      if (!press.hasDragged && Math.abs(event.clientX - press.x) < CLICK_SLACK) return;
      panBy(press.x - event.clientX);
      Object.assign(press, { x: event.clientX, hasDragged: true });
    },
    async onClick(event) {
      const { turn, action, otherSite } = pointedAt(event);
      const { proposal, selectObject } = useWorld.getState();
      if (press.hasDragged || xOf(event, geometry) < 0 || (turn && !otherSite && turn.id === proposal?.turn.id)) return;
      if (otherSite) await chooseSite(otherSite);
      selectObject(action?.call.terms.includes(action.agent) ? action.agent : undefined);
      void selectTurn(turn?.id);
    },
    onDoubleClick(event) {
      const { turn, parent, otherSite } = pointedAt(event);
      const holder = turn?.alibi ? turn : parent;
      if (holder && !otherSite) setUnfolded(holder.id);
    },
    onWheel(event) {
      const { scrollHeight, clientHeight } = event.currentTarget;
      onWheel(event, geometry, scrollHeight > clientHeight ? 'scroll' : 'pan');
    },
  };
}
