/** Which run is on show, and at what level. */

import type { OpenRun } from '../../src-main/contract/world';
import type { ProjectSource } from '../../src-main/engine/project/source/source';
import type { ScriptTurn } from '../../src-main/engine/regions/planning/site/views';
import { showPage } from '../panels/direct/store';
import { type CallOptions, call, isStopped } from '../shell/bridge/call';
import { errorText, toast } from '../shell/ui/toast';
import { restart as restartMap } from './map/run';
import { leavePlayhead, resume } from './playback';
import { catchUp, forgetPlayhead, playhead, restAtEnd, settleProposal, show } from './playhead';
import { inTurn } from './queue';
import { useWorld } from './store';

const NO_SELECTION = {
  proposal: undefined,
  isReviewing: false,
  selectedTurnId: undefined,
  isPastSelected: false,
  shownTurnId: undefined,
  replayingId: undefined,
  moment: 'now',
} as const;

export async function putOnShow(run: OpenRun): Promise<void> {
  forgetPlayhead();
  useWorld.setState(({ runKey, country, scene: old, pose }) => {
    const scene = country?.sites[run.site].scene ?? old;
    return {
      ...run,
      ...NO_SELECTION,
      run: { kind: 'planning', name: run.world.name, seed: run.world.seed },
      end: run.status.time,
      scene,
      pose: scene === old ? pose : undefined,
      runKey: runKey + 1,
    };
  });
  await restAtEnd();
  resume();
}

/** Leaves the run on show for the one that `open` gives. */
export function openRun(open: (options: CallOptions) => Promise<OpenRun>): Promise<void> {
  return inTurn(async (options) => {
    await leavePlayhead(options);
    await putOnShow(await open(options));
    await catchUp(options);
  });
}

export function closeWorld(): void {
  forgetPlayhead();
  const nothing = {
    run: useWorld.getState().map && useWorld.getState().run,
    world: undefined,
    scene: undefined,
    country: undefined,
    status: undefined,
    pose: undefined,
    fault: undefined,
  };
  useWorld.setState(({ runKey }) => ({
    ...nothing,
    ...NO_SELECTION,
    selectedObject: undefined,
    branches: [],
    time: 0,
    runKey: runKey + 1,
  }));
}

/** A project that cannot run leaves the last good world on show, unless it is another project. */
export async function loadWorld(source: ProjectSource, isNew: boolean, options: CallOptions): Promise<void> {
  if (isNew) closeWorld();
  const answer = await call('world.load', { source, isNew }, options).catch((error: unknown) => {
    useWorld.setState({ fault: isStopped(error) ? 'Loading was stopped.' : errorText(error) });
  });
  if (!answer) return;
  const error = answer.diagnostics.find(({ severity }) => severity === 'error');
  useWorld.setState({ fault: error && `${error.file}:${error.line}:${error.column}: ${error.message}` });
  if (!answer.loaded) return;
  const { run, scene, country, restarted } = answer.loaded;
  const stale = restarted && { pose: undefined, status: run.status, site: run.site };
  useWorld.setState({ scene: country?.sites[run.site].scene ?? scene, country, ...stale });
  if (restarted) await putOnShow(run);
  else {
    useWorld.setState(run);
    const head = playhead();
    const shot = head && (await call('world.shot', { turnId: head.shot.turnId }));
    if (head && shot) show(shot, head.progress);
    else await restAtEnd();
  }
  await catchUp(options);
}

/** Brings back the runs of a worker that was lost, or of the window before it crashed. */
export async function recoverRuns(options: CallOptions): Promise<void> {
  const recovered = await call('world.recover', undefined, options);
  if (!recovered) return;
  const { run, isResumed } = recovered;
  await putOnShow(run);
  if (isResumed) toast('The run is back.');
  else
    toast('The world started again. The last run is kept as a branch, "Before the fault".', {
      tone: 'warning',
      action: { label: 'Show the branches', run: () => showPage('branches') },
    });
}

export function restart(seed?: number): Promise<void> {
  if (useWorld.getState().map) return restartMap({ seed });
  return openRun((options) => call('world.restart', { seed: seed ?? useWorld.getState().world?.seed }, options));
}

/** Opens a branch of that name with the dictated turns, held at `thenLevel`. A turn without an alibi is selected. */
export async function playScript(turns: ScriptTurn[], thenLevel?: number, name = 'Script'): Promise<void> {
  await openRun((options) => call('world.playScript', { name, turns, thenLevel }, options));
  useWorld.setState(({ status }) => ({ selectedTurnId: status?.failure?.turnId }));
}

export function switchBranch(id: number): Promise<void> {
  return openRun(() => call('world.switchBranch', { id }));
}

/** Holds the world at a level, or without one lets it follow the observer again. */
export function pinLevel(level: number | undefined): Promise<void> {
  return inTurn(async (options) => {
    await settleProposal();
    try {
      await call('world.pinLevel', { level }, options);
    } finally {
      await catchUp({});
    }
  });
}
