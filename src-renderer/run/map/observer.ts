import type { ObserverSettings } from '../../../src-main/engine/regions/map/schema';
import type { Point } from '../../../src-main/engine/regions/observer';
import { call } from '../../shell/bridge/call';
import { showError, toast } from '../../shell/ui/toast';
import { setSetting } from '../../shell/workspace/edits';
import { pause, play } from '../playback';
import { inTurn } from '../queue';
import { restart } from '../run';
import { useWorld } from '../store';
import { counted } from '../wording';
import { centreOf, clamped, extentOf, widened } from './bounds';
import { mapState, pathOf, useMapUi, viewpointOf } from './store';

/** Where the observer stands, and the degrees by which it is turned. */
interface Stand {
  at: Point;
  heading: number;
}

/** The observer covers its range in this many seconds. */
const SECONDS_PER_RANGE = 6;
const PATH = ['observer', 'path'];

export function currentStand(): Stand {
  const state = mapState();
  const { at, heading } = viewpointOf(state) ?? {
    at: state.map ? centreOf(state.map.layout.bounds) : [0, 0],
    heading: 0,
  };
  return { at, heading };
}

/** It may stand outside the world, but not far. */
export function placeObserver(change: Partial<Stand>): void {
  const { map: world } = useWorld.getState();
  if (!world) return;
  const { at, heading } = { ...currentStand(), ...change };
  const { bounds } = world.layout;
  const reach = widened(bounds, Math.max(extentOf(bounds), world.observer.range * 2));
  useWorld.setState({ observer: { at: roundedPoint(clamped(at, reach)), heading: rounded(heading % 360) } });
}

export function chooseReading(reading: 'path' | 'placed' | 'away'): void {
  useWorld.setState({ observer: reading === 'placed' ? currentStand() : reading });
}

export function walkingSpeed(): number {
  return (useWorld.getState().map?.observer.range ?? 0) / SECONDS_PER_RANGE;
}

/** Starts the run again with the observer where it stands. */
export async function startRecording(): Promise<void> {
  chooseReading('placed');
  await restart();
  useMapUi.setState({ isRecording: true });
  await play();
}

/** Writes where the observer went in this run into the project, as its path. */
export async function storeWalk(): Promise<void> {
  void pause();
  useMapUi.setState({ isRecording: false });
  await inTurn(async () => {
    const path = await call('world.walkedPath');
    if (path.length === 0) throw new Error('The observer was away for the whole run, so there is no path to store.');
    await storePath(path);
    toast(`Stored a path of ${counted(path.length, 'point')} in alibi.json.`, { tone: 'success' });
  });
}

/** Leads the path on to where the observer stands, at its walking speed. */
export function addPathPoint(): Promise<void> {
  const path = pathOf(mapState());
  const { at, heading } = currentStand();
  const last = path.at(-1);
  const metres = last ? Math.hypot(at[0] - last.at[0], at[1] - last.at[1]) : 0;
  const time = last ? rounded(last.time + Math.max(1, Math.round(metres / walkingSpeed()))) : 0;
  return setSetting([...PATH, path.length], { time, at: roundedPoint(at), heading: Math.round(heading) });
}

export function movePathPoint(index: number, at: Point): void {
  setSetting([...PATH, index, 'at'], at).catch((error: unknown) => {
    useMapUi.setState({ draftPath: undefined });
    showError(error);
  });
}

export function storePath(path: ObserverSettings['path'] | undefined): Promise<void> {
  return setSetting(PATH, path);
}

export function roundedPoint([x, y]: Point): Point {
  return [rounded(x), rounded(y)];
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
