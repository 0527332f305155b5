import { onEvent } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { useWorld } from '../store';
import { inTurn, interrupt, refresh } from './playback';
import { closeMap, loadWorld, recoverRun } from './run';
import { listSeeking } from './seeking-job';
import { useSpatial } from './store';

/** The project and kind that the worker holds. */
let loaded: string | undefined;
let isLoadDue = false;
let isLoading = false;

function reload(): void {
  if (isLoading) interrupt();
  if (isLoadDue) return;
  isLoadDue = true;
  void inTurn(async (options) => {
    const { root, source, kind } = useWorkspace.getState();
    const isNew = loaded !== `${kind} ${root}` || !useWorld.getState().map;
    [isLoadDue, isLoading, loaded] = [false, true, `${kind} ${root}`];
    try {
      if (source && kind !== 'planning') await loadWorld(source, isNew, options);
      else closeMap();
    } finally {
      isLoading = false;
    }
    if (useWorld.getState().map) await recoverRun(options);
  });
}

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.source !== before.source && (now.kind !== 'planning' || before.kind !== 'planning')) reload();
  });
  useWorld.subscribe((now, before) => {
    if (now.target !== before.target) listSeeking(now.target !== undefined);
  });
  useSpatial.subscribe((now, before) => {
    if ((['selected', 'followed', 'layers', 'showsEveryone'] as const).some((key) => now[key] !== before[key]))
      refresh();
  });
  onEvent('jobs.workerLost', ({ area, reason }) => {
    if (area !== 'spatial') return;
    closeMap();
    useWorld.setState({ fault: `The world was lost: ${reason}. Edit the project to load it again.` });
    if (!isLoading) reload();
  });
}
