/** Which stretch of world time the timeline shows, and how that follows the run. */

import { create } from 'zustand';
import { useWorld } from '../../run/store';

export const ZOOM_STEP = 1.5;
/** While playing, the playhead stays at this share of the width. */
const FOLLOW_AT = 0.86;
/** A playhead that went out of view to the left comes back at this share of the width. */
const RETURN_AT = 0.3;

/** How far a kind of region can be zoomed. A scale is in pixels a second, and `width` is in pixels. */
export interface ZoomRules {
  /** The seconds that are in view when the whole history is shown. */
  wholeSeconds(): number;
  scaleLimits(width: number): [least: number, most: number];
  /** The scale at which a run opens. Without one, the whole run is kept in view until the designer zooms. */
  openingScale?(width: number): number;
}

interface TimeAxis {
  /** The world time at the left edge. */
  from: number;
  /** Pixels a second. */
  scale: number;
  /** The width of the part that shows time, in pixels. */
  width: number;
  isFollowing: boolean;
  /** Whether the designer has set the scale, which then no longer changes by itself. */
  isZoomed: boolean;
  /** The scale stands still while the designer drags the playhead. */
  isScrubbing: boolean;
  /** The run that the axis was set up for, and the rules of its kind. Absent until the timeline is first shown. */
  runKey?: number;
  rules?: ZoomRules;
}

export const useTimeAxis = create<TimeAxis>(() => ({
  from: 0,
  scale: 150,
  width: 600,
  isFollowing: true,
  isZoomed: false,
  isScrubbing: false,
}));

/** Keeps the axis in step with the run while the timeline is on show. Returns the function that stops this. */
export function trackRun(rules: ZoomRules, width: number): () => void {
  useTimeAxis.setState({ rules, width });
  openIfNewRun();
  followPlayhead();
  return useWorld.subscribe((now, before) => {
    if (now.playing && !before.playing) useTimeAxis.setState({ isFollowing: true });
    if (openIfNewRun() || now.time !== before.time) followPlayhead();
    else fitWholeRun();
  });
}

function openIfNewRun(): boolean {
  const { runKey } = useWorld.getState();
  const { rules, width, scale, runKey: oldKey } = useTimeAxis.getState();
  if (runKey === oldKey) return false;
  useTimeAxis.setState({
    runKey,
    from: 0,
    scale: rules?.openingScale?.(width) ?? scale,
    isFollowing: true,
    isZoomed: false,
  });
  return true;
}

function showsWholeRun(): boolean {
  const { rules, isZoomed } = useTimeAxis.getState();
  return !isZoomed && !rules?.openingScale;
}

function fitWholeRun(): void {
  const { rules, width, scale, from, isScrubbing } = useTimeAxis.getState();
  if (!rules || isScrubbing || !showsWholeRun()) return;
  const fitted = width / rules.wholeSeconds();
  if (fitted !== scale || from !== 0) useTimeAxis.setState({ from: 0, scale: fitted });
}

/** The view stays between time 0 and half a width past the end of the run. */
function moveTo(from: number, scale = useTimeAxis.getState().scale): void {
  const { rules, width } = useTimeAxis.getState();
  const last = Math.max(rules?.wholeSeconds() ?? 0, useWorld.getState().time) - width / scale / 2;
  useTimeAxis.setState({ scale, from: Math.max(0, Math.min(from, last)) });
}

export function panBy(pixels: number): void {
  if (showsWholeRun()) return;
  const { from, scale } = useTimeAxis.getState();
  moveTo(from + pixels / scale);
  if (useTimeAxis.getState().from !== from) useTimeAxis.setState({ isFollowing: false });
}

/** The time at `x` stays in its place. By default that is the playhead's, or else the nearest time in view. */
export function zoomBy(factor: number, x?: number): void {
  const { from, scale, width, rules } = useTimeAxis.getState();
  if (!rules) return;
  const pivot = x ?? Math.max(0, Math.min(width, (useWorld.getState().time - from) * scale));
  const [least, most] = rules.scaleLimits(width);
  const zoomed = Math.max(least, Math.min(most, scale * factor));
  useTimeAxis.setState({ isZoomed: true });
  moveTo(from + pivot / scale - pivot / zoomed, zoomed);
}

export function zoomToFit(): void {
  const { rules, width } = useTimeAxis.getState();
  if (rules)
    useTimeAxis.setState({ from: 0, scale: width / rules.wholeSeconds(), isZoomed: Boolean(rules.openingScale) });
}

/** Changes the scale around the playhead, unless the designer has zoomed or panned. */
export function suggestScale(scale: number): void {
  const { isZoomed, isFollowing, width, scale: old } = useTimeAxis.getState();
  if (!isZoomed && isFollowing && scale !== old) moveTo(useWorld.getState().time - (width / scale) * FOLLOW_AT, scale);
}

function followPlayhead(): void {
  if (showsWholeRun()) {
    fitWholeRun();
    return;
  }
  const { from, scale, width, isFollowing } = useTimeAxis.getState();
  const { time, playing } = useWorld.getState();
  const share = ((time - from) * scale) / width;
  if (!isFollowing) return;
  if (share < 0) moveTo(time - (width / scale) * RETURN_AT);
  else if (share > (playing ? FOLLOW_AT : 1)) moveTo(time - (width / scale) * FOLLOW_AT);
}

export function setFollowing(isFollowing: boolean): void {
  useTimeAxis.setState({ isFollowing });
  followPlayhead();
}

export function setScrubbing(isScrubbing: boolean): void {
  useTimeAxis.setState({ isScrubbing });
  fitWholeRun();
}
