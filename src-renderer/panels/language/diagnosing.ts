import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { setDiagnostics } from '../../shell/workspace/diagnostics';
import { ask, reportUnlessStopped } from './client';

let running: AbortController | undefined;

/** Checks the project anew, and abandons any check that is under way. */
export function diagnoseProject(): void {
  running?.abort();
  running = new AbortController();
  const { source } = useWorkspace.getState();
  if (source) diagnose(source, running.signal).catch(reportUnlessStopped);
}

async function diagnose(source: ProjectSource, signal: AbortSignal): Promise<void> {
  const diagnostics = await ask('diagnose', undefined, signal);
  setDiagnostics('language', diagnostics);
  // The places of the old findings have moved with the text.
  setDiagnostics('reachability', []);
  if (useWorkspace.getState().kind !== 'planning') return;
  setDiagnostics('reachability', await call('reachability.diagnose', source, { signal }));
}
