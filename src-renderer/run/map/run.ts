/** Which run is on show. */
import type { Args } from '../../../src-main/contract/contract';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { type CallOptions, call, isStopped } from '../../shell/bridge/call';
import { exportFromWorker } from '../../shell/ui/file-dialogs';
import { errorText, toast } from '../../shell/ui/toast';
import { showView } from '../camera';
import { seek } from '../playback';
import { pickRunFile, runFileDialog } from '../run-files';
import { useWorld } from '../store';
import { extentOf } from './bounds';
import { inTurn, showNewRun } from './playback';
import { NO_SELECTION, useSpatial } from './store';

/** A world that is wider than this many of the observer's ranges opens at the observer. */
const WIDEST_FRAMED = 8;

export function closeMap(): void {
  useSpatial.setState(NO_SELECTION);
  if (!useWorld.getState().map) return;
  const nothing = { map: undefined, mapView: undefined, scenery: undefined, target: undefined, observer: undefined };
  useWorld.setState({ ...nothing, run: undefined, fault: undefined, playing: false });
}

/** A project that cannot run leaves the last good world on show, unless it is another project. */
export async function loadWorld(source: ProjectSource, isNew: boolean, options: CallOptions): Promise<void> {
  if (isNew) closeMap();
  const answer = await call('spatial.load', { source, isNew }, options).catch((error: unknown) => {
    useWorld.setState({ fault: isStopped(error) ? 'Loading was stopped.' : errorText(error) });
  });
  if (!answer) return;
  const { world, restarted, diagnostics } = answer;
  const error = diagnostics.find(({ severity }) => severity === 'error');
  const fault = error && `${error.file}:${error.line}:${error.column}: ${error.message}`;
  useWorld.setState({ fault });
  useSpatial.setState({ draftPath: undefined });
  if (!world) return;
  if (!useWorld.getState().map) {
    const { bounds, layers } = world.layout;
    useSpatial.setState({
      layers: layers.filter(({ shownAtFirst }) => shownAtFirst).map(({ id }) => id),
    });
    showView(extentOf(bounds) > world.observer.range * WIDEST_FRAMED ? 'overview' : 'site');
  }
  if (restarted) await showNewRun(world, true);
  else useWorld.setState({ map: world });
}

/** Brings back the run of a worker that was lost, or of the window before it crashed. */
export async function recoverRun(options: CallOptions): Promise<void> {
  const recovered = await call('spatial.recover', undefined, options);
  if (!recovered) return;
  await showNewRun(recovered.world, false);
  if (recovered.time === undefined) {
    toast('The run is back, but waits at its start: it may be what caused the fault.', { tone: 'warning' });
    return;
  }
  seek(recovered.time);
  toast('The run is back.');
}

export function restart(changes: Args<'spatial.restart'> = {}): Promise<void> {
  return inTurn(async (options) => {
    const reading = changes.reading ?? useWorld.getState().observer;
    const world = await call('spatial.restart', { ...changes, reading }, options);
    useWorld.setState({ observer: undefined });
    await showNewRun(world, false);
  });
}

export async function saveRun(): Promise<void> {
  await exportFromWorker(runFileDialog(useWorld.getState().map?.name), 'spatial.savedRun', undefined);
}

/** One that is refused leaves everything as it was. */
export async function openSavedRun(): Promise<void> {
  const file = await pickRunFile();
  if (!file) return;
  await inTurn(async (options) => {
    const { world, time, isOfThisProject } = await call('spatial.openSavedRun', { text: file.text }, options).catch(
      (error: unknown) => {
        throw new Error(`${file.name} cannot be opened: ${errorText(error)}`);
      },
    );
    useWorld.setState({ playing: false, observer: undefined });
    await showNewRun(world, false);
    seek(time);
    if (isOfThisProject) toast(`Opened ${file.name}.`, { tone: 'success' });
    else
      toast(`The project has changed since ${file.name} was saved, so the run may go otherwise.`, { tone: 'warning' });
  });
}
