import { call, onEvent } from '../shell/bridge/call';
import { useWorkspace } from '../shell/project/store';
import { catchUp } from './playhead';
import { inTurn, interrupt } from './queue';
import { closeWorld, loadWorld, recoverRuns } from './run';
import { useWorld } from './store';

let loadedRoot: string | undefined;
let isLoadDue = false;
let isLoading = false;
let isReadingDue = false;

function reload(): void {
  if (isLoading || useWorkspace.getState().root !== loadedRoot) interrupt();
  if (isLoadDue) return;
  isLoadDue = true;
  void inTurn(async (options) => {
    const { root, source, kind } = useWorkspace.getState();
    const isPlanning = kind === 'planning';
    const isNew = root !== loadedRoot;
    [isLoadDue, isLoading, loadedRoot] = [false, true, isPlanning ? root : undefined];
    try {
      if (source && isPlanning) await loadWorld(source, isNew, options);
      else closeWorld();
    } finally {
      isLoading = false;
    }
    if (useWorld.getState().world) await recoverRuns(options);
  });
}

function takeReading(): void {
  if (isReadingDue) return;
  isReadingDue = true;
  void inTurn(async (options) => {
    isReadingDue = false;
    if (useWorld.getState().world) await catchUp(options);
  });
}

function dropForgottenSelection(): void {
  const { selectedTurnId: turnId } = useWorld.getState();
  if (turnId === undefined) return;
  call('world.frame', { moment: { turnId, side: 'after' } }).catch(() => {
    if (useWorld.getState().selectedTurnId === turnId) useWorld.setState({ selectedTurnId: undefined });
  });
}

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root && before.root !== undefined)
      useWorld.setState({ playing: false, reading: undefined });
    if (now.source !== before.source && (now.kind === 'planning' || before.kind === 'planning')) reload();
  });
  useWorld.subscribe((now, before) => {
    if (now.reading !== before.reading) takeReading();
    // The turn of a pause was selected for the designer, and would otherwise stay the place to branch from.
    const halt = before.status?.halt;
    if (halt && !now.status?.halt && now.selectedTurnId === halt.turnId)
      useWorld.setState({ selectedTurnId: undefined });
    if (now.status?.forgotten?.until !== before.status?.forgotten?.until) dropForgottenSelection();
  });
  onEvent('jobs.workerLost', ({ area, reason }) => {
    if (area !== 'world') return;
    closeWorld();
    useWorld.setState({ playing: false, fault: `The world was lost: ${reason}. Edit the project to load it again.` });
    if (!isLoading) reload();
  });
  if (useWorkspace.getState().source) reload();
}
