import { Studio } from '../../../src-main/api/studio/studio';
import { STUDIO_CALLS } from '../../../src-main/api/studio/studio-calls';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { Unpacker } from '../../../src-renderer/run/unpacking';

const FRAME_MS = 25;

/** The worker's side of the window, with each of its calls as a method and a real clock that moves only when told to. */
export function openStudio(source, { job = UNWATCHED, now = undefined } = {}) {
  let milliseconds = 0;
  const studio = new Studio({ job, now: now ?? (() => milliseconds) });
  const { session } = studio;
  const calls = Object.fromEntries(
    Object.entries(STUDIO_CALLS).map(([name, entry]) => [name, (given = {}) => entry.run(studio, given)]),
  );
  const { show } = calls;
  const unpacker = new Unpacker();
  calls.show = (given) => {
    const showing = show(given);
    const { run, site } = showing;
    if (run?.site?.scenes) run.site.scenes = unpacker.scenes(run.site.scenes);
    if (site?.turn) site.turn = unpacker.turn(site.turn);
    return showing;
  };
  const window = {
    ...calls,
    session,
    loaded: session.load(source),
    edit: (edited) => session.load(edited).outcome,
    get world() {
      return session.world;
    },
    get simulation() {
      return studio.simulation;
    },
    get status() {
      return session.turns.status;
    },
    get branchNames() {
      return session.branches.summaries.map(({ name }) => name);
    },
    /** Proposes and accepts turns of the chosen site, and before each tells the observer if one is given. */
    take(turns = 1, observer = undefined) {
      for (let turn = 0; turn < turns; turn++) {
        if (observer) calls.observe({ observer });
        calls.proposeTurn();
        calls.show();
        calls.acceptTurn();
      }
      return window;
    },
    /** Lets real seconds pass, in frames, and gives what the last frame shows. */
    wait(seconds) {
      let showing = calls.show();
      for (let frame = 0; frame < Math.round((seconds * 1000) / FRAME_MS); frame++) {
        milliseconds += FRAME_MS;
        showing = calls.show();
      }
      return showing;
    },
    /** Lets a map's seek come to its end, and gives the map as it then stands. */
    reach(time = undefined, bodies = []) {
      if (time !== undefined) calls.seek({ time });
      while (session.playhead.isMoving) session.tick();
      return session.map.view({ frame: {}, bodies });
    },
  };
  return window;
}

/** An observer who sees the only site so well. */
export function seeing(distance: number, visibility: number) {
  return { readings: [{ distance, visibility }] };
}
