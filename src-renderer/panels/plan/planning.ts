import type { Place } from '../../../src-main/engine/pddl/diagnostic';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { Strategy } from '../../../src-main/engine/search/space/request';
import type { PlanReport, PlanView } from '../../../src-main/engine/tools/plans/views';
import { playScript } from '../../run/directing';
import { replayHistory, selectTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import { type CallOptions, call, isStopped } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { useWorkspace } from '../../shell/project/store';
import { exportData, pickTextFile } from '../../shell/ui/file-dialogs';
import { errorText } from '../../shell/ui/toast';
import { setDiagnostics } from '../../shell/workspace/diagnostics';
import { textOf } from '../../shell/workspace/document';
import { openDocument, publishSource } from '../../shell/workspace/documents';
import { type PlanPanelOptions, type PlanResult, usePlan } from './store';

const PLAN_FILES = [
  { name: 'Plans', extensions: ['plan'] },
  { name: 'All files', extensions: ['*'] },
];

let latest: AbortController | undefined;

/** Returns the project with its text as it is now. The workspace's source follows only after a pause in typing. */
function currentSource(): ProjectSource | undefined {
  publishSource();
  return useWorkspace.getState().source;
}

/** Marks the fault of a plan or script in its file. Without a fault, it clears the mark. */
export function markFault(fault?: { place: Place; message: string }): void {
  setDiagnostics(
    'plan',
    fault ? [{ ...fault.place, severity: 'error', code: 'invalid-plan', message: fault.message }] : [],
  );
}

export function forgetPlan(): void {
  latest?.abort();
  markFault();
  usePlan.setState({ running: undefined, result: undefined, shownAs: undefined });
}

async function showReport(
  label: string,
  ask: (source: ProjectSource, options: CallOptions) => Promise<PlanReport>,
  file?: PlanResult['file'],
): Promise<void> {
  const source = currentSource();
  if (!source) return;
  forgetPlan();
  latest = new AbortController();
  const [{ signal }, stop, began] = [latest, new AbortController(), performance.now()];
  const onProgress: CallOptions['onProgress'] = (progress) => usePlan.setState({ running: { stop, progress } });
  onProgress({ label });
  showPanel('plan');
  const report = await ask(source, { label, signal, stop: stop.signal, onProgress }).catch(
    (error: unknown): PlanReport => ({
      status: 'undecided',
      message: isStopped(error) ? 'it was stopped' : errorText(error),
    }),
  );
  if (signal.aborted) return;
  usePlan.setState({
    running: undefined,
    result: { report, source, file, seconds: (performance.now() - began) / 1000 },
  });
  if (report.status === 'invalid' && file?.isInProject) markFault(report);
}

function strategyOf({ search, heuristic }: PlanPanelOptions): Strategy {
  if (search === 'default' || search === 'optimal') return { optimal: search === 'optimal' };
  return search === 'breadth-first' ? { algorithm: search } : { algorithm: search, heuristic };
}

export function findPlan(): Promise<void> {
  const { options } = usePlan.getState();
  const { level, seconds, megabytes } = options;
  return showReport('Planning', (source, callOptions) =>
    call('planner.plan', { source, level, seconds, megabytes, strategy: strategyOf(options) }, callOptions),
  );
}

export function stopPlanning(): void {
  usePlan.getState().running?.stop.abort();
}

function validate(name: string, text: string, isInProject: boolean): Promise<void> {
  const { level } = usePlan.getState().options;
  return showReport(
    `Validating ${name}`,
    (source, options) => call('planner.validate', { source, level, file: name, text }, options),
    { name, isInProject },
  );
}

export async function validateProjectFile(file: string): Promise<void> {
  await validate(file, textOf(await openDocument(file)), true);
}

export async function openPlan(): Promise<void> {
  const picked = await pickTextFile(PLAN_FILES);
  if (picked) await validate(picked.name, picked.text, false);
}

export async function savePlan(): Promise<void> {
  const report = usePlan.getState().result?.report;
  if (report?.status !== 'valid') return;
  await exportData({ name: `level-${report.plan.level}.plan`, filters: PLAN_FILES }, report.text);
}

/** Opens the plan as a branch, unless it is on show already. Resolves with whether it is then on show. */
async function putOnShow({ level, turns }: PlanView): Promise<boolean> {
  const { runKey } = useWorld.getState();
  if (usePlan.getState().shownAs === runKey) return true;
  const script = turns.map((actions) => ({ level, calls: actions.map((action) => action.call) }));
  await playScript(script, level, 'Plan');
  const shownAs = useWorld.getState().runKey;
  if (shownAs !== runKey) usePlan.setState({ shownAs });
  return shownAs !== runKey;
}

export async function watchPlan(plan: PlanView): Promise<void> {
  showPanel('timeline');
  if (await putOnShow(plan)) await replayHistory();
}

/** `index` counts the plan's turns from 0. */
export async function showPlanTurn(plan: PlanView, index: number): Promise<void> {
  if (!(await putOnShow(plan))) return;
  const turnSeconds = useWorld.getState().world?.levels[plan.level - 1].turnSeconds ?? 1;
  await selectTurn(await call('world.findTurn', { time: (index + 0.5) * turnSeconds }));
}
