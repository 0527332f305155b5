/** Asks the worker what to show, and puts that into the store. */
import type { Moment } from '../../src-main/engine/regions/planning/site/views';
import type { ShownTurn, TurnPlace } from '../../src-main/engine/studio/sites/views';
import type { Showing } from '../../src-main/engine/studio/views';
import { type CallOptions, call } from '../shell/bridge/call';
import { useWorld, type WorldState } from './store';
import { Unpacker } from './unpacking';

/** The part of the playback that the store takes for granted while the worker has yet to hear of it. */
export type Expected = Partial<Pick<WorldState, 'playing' | 'speed' | 'target'>>;

/** The turn on show, where the playhead was in it, and when the window learned that. */
let latest: { turn: ShownTurn; place: TurnPlace; at: number } | undefined;
let isGliding = false;
const unpacker = new Unpacker();

/** Lets the worker move its playhead for the real time that has passed, and says whether it is still moving. */
export async function show(expected: () => Expected, options: CallOptions): Promise<boolean> {
  const { mapRequest: map, cityRequest: city } = useWorld.getState();
  const showing = await call('world.show', { map, city }, options);
  const { isMoving, ...playback } = showing.playback;
  const { view: mapView, scenery } = showing.map ?? {};
  useWorld.setState((old) => {
    const state = { ...old, ...playback, ...expected(), ...runOf(showing, old), ...cityOf(showing, old), mapView };
    return { ...state, ...siteOf(showing, state), ...(scenery && { scenery }) };
  });
  if (!isGliding) glide();
  return isMoving;
}

function runOf({ run }: Showing, old: WorldState): Partial<WorldState> {
  if (!run) return {};
  const { summary, branches, branchId, site, map } = run;
  const scenes = site?.scenes ? unpacker.scenes(site.scenes) : old;
  const scene = (site && scenes.country?.sites[site.index].scene) ?? scenes.scene;
  const state = { run: summary, branches, branchId, map, world: site?.world, site: site?.index ?? 0 };
  const unselected = run.isAnother && { runKey: old.runKey + 1, selectedTurnId: undefined, isPastSelected: false };
  return { ...state, scene, country: scenes.country, ...unselected };
}

function cityOf({ city }: Showing, old: WorldState): Partial<WorldState> {
  return { city: city && (city.setup ?? old.city), cityView: city?.view };
}

function siteOf({ site }: Showing, old: WorldState): Partial<WorldState> {
  const turn = site?.turn ? unpacker.turn(site.turn) : latest?.turn;
  const before = latest;
  latest = site && turn && { turn, place: site.place, at: performance.now() };
  if (!site || !turn) return {};
  const { progress, turnsPerSecond, isReviewing, replayingId } = site.place;
  const { status = old.status } = site;
  // A late answer must not draw the turn backwards.
  const isGoingOn = turn === before?.turn && turnsPerSecond > 0 && progress >= before.place.progress;
  const halt = status?.halt?.turnId !== old.status?.halt?.turnId ? status?.halt : undefined;
  return {
    status,
    isReviewing,
    replayingId,
    proposal: turn.proposal,
    shownTurnId: turn.turnId,
    moment: momentOf(turn, progress, old.moment),
    ...poseIn(turn, isGoingOn ? Math.max(progress, old.pose?.progress ?? 0) : progress, old),
    ...(halt && { selectedTurnId: halt.turnId }),
  };
}

/** It stays the same object for as long as it names the same state. */
function momentOf({ turnId, proposal }: ShownTurn, progress: number, old: Moment): Moment {
  if (turnId === undefined || proposal) return 'now';
  const side = progress < 1 ? 'before' : 'after';
  return old !== 'now' && old.turnId === turnId && old.side === side ? old : { turnId, side };
}

function poseIn(turn: ShownTurn, progress: number, { pose }: WorldState): Pick<WorldState, 'pose' | 'time'> {
  const { from, to, level, start, end, inFocus } = turn;
  const isPast = turn.turnId !== undefined && !turn.proposal;
  const isSame = pose?.from === from && pose.to === to && pose.progress === progress;
  return {
    pose: isSame ? pose : { from, to, level, progress, isPast, inFocus },
    time: start + (end - start) * progress,
  };
}

/** Between the worker's answers, the turn on show is drawn onwards at the rate that the worker last gave. */
function glide(): void {
  const state = useWorld.getState();
  isGliding = latest !== undefined && latest.place.turnsPerSecond > 0 && state.pose !== undefined;
  if (!latest || !isGliding) return;
  const { turn, place, at } = latest;
  const progress = Math.min(1, place.progress + ((performance.now() - at) / 1000) * place.turnsPerSecond);
  if (progress > (state.pose?.progress ?? 0)) useWorld.setState(poseIn(turn, progress, state));
  requestAnimationFrame(glide);
}
