import { forgetDesign } from '../../panels/design/store';
import { onEvent } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/workspace/store';
import { inTurn, interrupt, refresh } from './playback';
import { loadWorld, recoverRun } from './run';
import { listSeeking } from './seeking-job';
import { hasWorld, NO_WORLD, useSpatial } from './store';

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
    const isNew = loaded !== `${kind} ${root}` || !hasWorld();
    [isLoadDue, isLoading, loaded] = [false, true, `${kind} ${root}`];
    try {
      if (source && kind !== 'planning') await loadWorld(source, isNew, options);
      else useSpatial.setState(NO_WORLD);
    } finally {
      isLoading = false;
    }
    if (hasWorld()) await recoverRun(options);
  });
}

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root || now.kind !== before.kind) forgetDesign();
    if (now.source !== before.source && (now.kind !== 'planning' || before.kind !== 'planning')) reload();
  });
  useSpatial.subscribe((now, before) => {
    if (now.target !== before.target) listSeeking(now.target !== undefined);
    if ((['selected', 'followed', 'layers', 'showsEveryone'] as const).some((key) => now[key] !== before[key]))
      refresh();
  });
  onEvent('jobs.workerLost', ({ area, reason }) => {
    if (area !== 'spatial') return;
    useSpatial.setState({ ...NO_WORLD, fault: `The world was lost: ${reason}. Edit the project to load it again.` });
    if (!isLoading) reload();
  });
}
