/** Keeps the worker's world in step with the project and the observer, and brings it back where the worker is lost. */
import type { ProjectSource } from '../../src-main/engine/project/source/source';
import { type CallOptions, call, isStopped, onEvent } from '../shell/bridge/call';
import { addJob, removeJob } from '../shell/bridge/jobs';
import { useWorkspace } from '../shell/project/store';
import { errorText, showError, toast, withdrawToast } from '../shell/ui/toast';
import { keepAndLoad, keepRuns, restoreRuns, startKeeping } from './keeping';
import { PAUSED, stopMoving } from './playback';
import { inTurn, interrupt, SLOW_MS, showNow } from './queue';
import { switchBranch } from './run';
import { closeWorld, hasWorld, useWorld, type WorldState } from './store';

const SEEKING_JOB = 'seeking';

/** The project and the kind of world that the worker holds. */
let loaded: string | undefined;
let isLoadDue = false;
let isLoading = false;
let isObserverDue = false;
let slowSeek: ReturnType<typeof setTimeout> | undefined;

function openProject(): string {
  const { kind, root } = useWorkspace.getState();
  return `${kind} ${root}`;
}

function reload(): void {
  if (isLoading || openProject() !== loaded) interrupt();
  if (isLoadDue) return;
  isLoadDue = true;
  void inTurn(async (options) => {
    // An edit of the project's kind ends its runs too.
    if (openProject() !== loaded) await keepRuns();
    const { source, root } = useWorkspace.getState();
    const isAnother = openProject() !== loaded;
    [isLoadDue, isLoading, loaded] = [false, true, openProject()];
    if (isAnother || !source) closeWorld();
    const isNew = !hasWorld();
    const isLoaded = source !== undefined && (await keepAndLoad(() => load(source, isNew, options)));
    isLoading = false;
    if (!isLoaded || root === undefined) return;
    const isRecovered = !options.stop?.aborted && (await recoverRuns(options).catch(showError));
    if (isNew || isRecovered) await restoreRuns(root, options).catch((error) => isStopped(error) || showError(error));
    if (isNew) await begin();
  });
}

/** A project that cannot run leaves the last good world on show. Says whether this one can run. */
async function load(source: ProjectSource, isNew: boolean, options: CallOptions): Promise<boolean> {
  try {
    const diagnostics = await call('world.load', { source, isNew }, options);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    useWorld.setState({ fault: error && `${error.file}:${error.line}:${error.column}: ${error.message}` });
    return !error;
  } catch (error) {
    useWorld.setState({ fault: isStopped(error) ? 'Loading was stopped.' : errorText(error) });
    return false;
  }
}

/** Shows a project's first run, which plays if that was asked for while it loaded. */
async function begin(): Promise<void> {
  const { playing, speed } = useWorld.getState();
  await call('world.setSpeed', { speed });
  if (playing) await call('world.play');
  await showNow({}, true);
}

/** Brings back the runs of a lost worker or of a crashed window, and says whether there were any. */
async function recoverRuns(options: CallOptions): Promise<boolean> {
  const recovery = await call('world.recover', {}, options);
  if (!recovery) return false;
  if (recovery.isResumed) toast('The run is back.');
  else
    toast('The world started again. The last run is kept as a branch, "Before the fault".', {
      tone: 'warning',
      action: { label: 'Go back to it', run: () => void switchBranch(recovery.branchId) },
    });
  return true;
}

/** Of many moves in a row, the worker is told the last. */
async function sendObserver(): Promise<void> {
  if (isObserverDue) return;
  isObserverDue = true;
  let sent: WorldState['observer'];
  await inTurn((options) => {
    isObserverDue = false;
    sent = useWorld.getState().observer;
    return sent && hasWorld() && call('world.observe', { observer: sent }, options);
  });
  if (useWorld.getState().observer === sent) useWorld.setState({ observer: undefined });
}

/** A seek that takes a while shows as a job, whose Stop leaves the playhead where it has got to. */
function listSeek(isSeeking: boolean): void {
  clearTimeout(slowSeek);
  removeJob(SEEKING_JOB);
  if (isSeeking) slowSeek = setTimeout(() => addJob({ id: SEEKING_JOB, label: 'Seeking', stop: stopMoving }), SLOW_MS);
}

function keptRunText(branch: string): string {
  return `The world started again. The run that you directed is kept as "${branch}".`;
}

/** Tells where a directed run went when the world started again. */
function announceKeptRun(now: WorldState, before: WorldState): void {
  for (const { name } of before.branches)
    if (!now.branches.some((branch) => branch.name === name)) withdrawToast(keptRunText(name));
  const was = before.branches.find(({ id }) => id === before.branchId);
  const kept = now.branches.find(({ id }) => id === was?.id && id !== now.branchId);
  if (!kept || (kept.name === was?.name && !kept.isDormant)) return;
  toast(keptRunText(kept.name), {
    action: { label: 'Go back to it', run: () => void switchBranch(kept.id) },
  });
}

async function dropForgottenSelection(): Promise<void> {
  const { selectedTurnId: turnId } = useWorld.getState();
  if (turnId === undefined) return;
  const found = await call('world.findTurn', { turnId }).catch(() => undefined);
  if (found === undefined && useWorld.getState().selectedTurnId === turnId)
    useWorld.setState({ selectedTurnId: undefined });
}

/** The worker must stop too, or a view that it is still making would say that the next project plays. */
function stopLeftProject(): void {
  void inTurn(() => hasWorld() && call('world.stop'), PAUSED);
}

export default function start(): void {
  startKeeping();
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root && before.root !== undefined) stopLeftProject();
    if (now.source !== before.source) reload();
  });
  useWorld.subscribe((now, before) => {
    if (now.observer && now.observer !== before.observer) void sendObserver();
    if (now.target !== before.target) listSeek(now.target !== undefined);
    if (now.runKey !== before.runKey) announceKeptRun(now, before);
    // The turn of a pause was selected for the designer, and would otherwise stay the place to branch from.
    const halt = before.status?.halt;
    if (halt && !now.status?.halt && now.selectedTurnId === halt.turnId)
      useWorld.setState({ selectedTurnId: undefined });
    if (now.status?.forgotten?.until !== before.status?.forgotten?.until) void dropForgottenSelection();
  });
  onEvent('jobs.workerLost', ({ area, reason }) => {
    if (area !== 'world') return;
    closeWorld();
    useWorld.setState({ playing: false, fault: `The world was lost: ${reason}. Edit the project to load it again.` });
    if (!isLoading) reload();
  });
  if (useWorkspace.getState().source) reload();
}
