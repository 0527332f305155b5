/** Keeps the view on show in step with the playhead and with what the panels ask for. One call is under way at a time. */

import type { Bounds } from '../../../src-main/engine/regions/map/views';
import type { SpatialWorldView } from '../../../src-main/engine/studio/old-map-session/views';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { createChangeQueue } from '../change-queue';
import { useWorld } from '../store';
import { around, boundsOf, centreOf, clamped, contains, extentOf, widened } from './bounds';
import { type Surface, useSpatial, watchedBodies } from './store';

/** The most bodies in a frame. */
export const MOST_SHOWN = 20_000;
/** Of a larger world, scenery is fetched only this wide, around what is looked at. */
const SCENERY_METRES = 16_000;
/** How long the worker runs before it shows where it is. */
const BUDGET_MS = { playing: 80, seeking: 400 };
const FRAME_MS = 30;
const PACE_MS = 1000;

export const { inTurn, interrupt } = createChangeQueue('spatial', () =>
  useWorld.setState({ playing: false, target: undefined }),
);

const looked = new Map<Surface, Bounds>();
let framed: Bounds | undefined;
let sceneryBounds: Bounds | undefined;
let isStale = false;
let isPumping = false;
/** While playing: the world time that the clock on the wall asks for, and since when the pace is measured. */
let clock: { time: number; at: number; since: { time: number; at: number } } | undefined;

/** Says what a panel has in view, or that it is hidden. */
export function lookAt(surface: Surface, bounds: Bounds | undefined): void {
  if (bounds) looked.set(surface, bounds);
  else looked.delete(surface);
  const wanted = lookedBounds(useWorld.getState().map);
  if (wanted && (!framed || !contains(framed, wanted) || extentOf(framed) > extentOf(wanted) * 3)) refresh();
}

export function refresh(): void {
  isStale = true;
  void pump();
}

export function togglePlay(): void {
  clock = undefined;
  useWorld.setState(({ playing }) => ({ playing: !playing, pace: undefined }));
  void pump();
}

export function setSpeed(speed: number): void {
  clock = undefined;
  useWorld.setState({ speed, pace: undefined });
}

/** A time past the end runs the world on to there, and Infinity is the end. */
export function seek(time: number): void {
  const { mapView: view, map: world, observer: placed } = useWorld.getState();
  if (!view || !world) return;
  const target = Math.max(0, Number.isFinite(time) ? time : view.end);
  // Only a run that goes on from its end takes up a move of the observer.
  useWorld.setState({ target, observer: target > view.end && view.time === view.end ? placed : undefined });
  void pump();
}

export function step(direction: 1 | -1): void {
  const { mapView: view, map: world, target, observer: placed } = useWorld.getState();
  if (!view || !world) return;
  useWorld.setState({
    playing: false,
    target: Math.max(0, (target ?? view.time) + direction * world.tickSeconds),
    observer: direction > 0 ? placed : undefined,
  });
  void pump();
}

/** For a change that has its turn and has just replaced the run. The world and its first view come on show as one. */
export async function showNewRun(world: SpatialWorldView, hasNewScenery: boolean): Promise<void> {
  clock = undefined;
  if (hasNewScenery) sceneryBounds = undefined;
  useWorld.setState({ target: undefined });
  useSpatial.setState({ isRecording: false });
  await show(undefined, world);
  useWorld.setState(({ runKey }) => ({ runKey: runKey + 1 }));
  void pump();
}

async function pump(): Promise<void> {
  if (isPumping) return;
  isPumping = true;
  while (hasWork()) {
    const rested = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    await inTurn(async () => {
      const time = nextTime();
      if (time !== undefined || isStale) await show(time);
    });
    await rested;
  }
  isPumping = false;
}

function hasWork(): boolean {
  const { mapView: view, playing, target } = useWorld.getState();
  return view !== undefined && (isStale || playing || target !== undefined);
}

/** Where the playhead should go now, if anywhere. */
function nextTime(): number | undefined {
  const { mapView: view, map: world, playing, speed, target } = useWorld.getState();
  if (!view || !world || !playing || target !== undefined) {
    clock = undefined;
    return target;
  }
  const at = performance.now();
  clock ??= { time: view.time, at, since: { time: view.time, at } };
  // A simulation that falls behind is not asked to make up for it.
  clock.time = Math.min(clock.time, view.time + world.tickSeconds) + (Math.min(at - clock.at, 500) / 1000) * speed;
  clock.at = at;
  if (at - clock.since.at > PACE_MS) {
    const pace = ((view.time - clock.since.time + world.tickSeconds) * 1000) / (at - clock.since.at);
    useWorld.setState({ pace: pace < speed * 0.8 ? pace : undefined });
    clock.since = { time: view.time, at };
  }
  const ticks = Math.floor((clock.time - view.time) / world.tickSeconds);
  return ticks > 0 ? view.time + ticks * world.tickSeconds : undefined;
}

async function show(time: number | undefined, world = useWorld.getState().map): Promise<void> {
  isStale = false;
  const state = { ...useSpatial.getState(), ...useWorld.getState() };
  const { target, layers, showsEveryone } = state;
  if (!world) return;
  const wanted = lookedBounds(world);
  framed = wanted && widened(wanted, extentOf(wanted) * 0.2);
  const reading = time === undefined ? undefined : state.observer;
  const view = await call('spatial.show', {
    reading,
    time,
    budgetMs: target === undefined ? BUDGET_MS.playing : BUDGET_MS.seeking,
    frame: framed ? { bounds: framed, limit: MOST_SHOWN, layers, everyone: showsEveryone } : { limit: 1 },
    bodies: watchedBodies(state),
  });
  const bounds = dueScenery(world.layout.bounds, wanted);
  const scenery = bounds ? await call('spatial.scenery', { bounds }) : state.scenery;
  sceneryBounds = bounds ?? sceneryBounds;
  const hasArrived = time !== undefined && Math.abs(view.time - time) <= world.tickSeconds * 0.51;
  useWorld.setState((now) => ({
    run: { kind: useWorkspace.getState().kind, name: world.name, seed: world.seed },
    map: world,
    mapView: view,
    time: view.time,
    end: view.end,
    scenery,
    observer: now.observer === reading ? undefined : now.observer,
    target: hasArrived && now.target === time ? undefined : now.target,
  }));
}

function lookedBounds(world: SpatialWorldView | undefined): Bounds | undefined {
  if (!world || looked.size === 0) return undefined;
  const { bounds } = world.layout;
  const reach = widened(bounds, extentOf(bounds) * 0.1);
  return boundsOf([...looked.values()].flatMap(({ min, max }) => [clamped(min, reach), clamped(max, reach)]));
}

function dueScenery(world: Bounds, wanted = world): Bounds | undefined {
  if (extentOf(world) <= SCENERY_METRES) return sceneryBounds ? undefined : widened(world, extentOf(world));
  const centre = centreOf(wanted);
  if (sceneryBounds && contains(sceneryBounds, around(centre, SCENERY_METRES / 4))) return undefined;
  return around(centre, SCENERY_METRES / 2);
}
