import type { Diagnostic } from '../../../src-main/engine/pddl/diagnostic';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { setDiagnostics } from '../../shell/workspace/diagnostics';
import { ask, reportUnlessStopped } from './client';

/** Grounding a problem of more characters than this takes many seconds, which every edit would spend again. */
const LONGEST_GROUNDED = 1_000_000;
/** A check cannot be interrupted, so in a large project it waits a millisecond for this many characters, and lets the panels ask first. */
const CHARACTERS_PER_MS = 8000;

let running: AbortController | undefined;

/** Checks the project anew, and abandons any check that is under way. */
export function diagnoseProject(): void {
  running?.abort();
  running = new AbortController();
  const { source } = useWorkspace.getState();
  if (source) diagnose(source, running.signal).catch(reportUnlessStopped);
}

async function diagnose(source: ProjectSource, signal: AbortSignal): Promise<void> {
  const [[file, { length }] = ['', '']] = Object.entries(source.files).sort(([, a], [, b]) => b.length - a.length);
  const isLarge = length > LONGEST_GROUNDED;
  if (isLarge) await new Promise((resolve) => setTimeout(resolve, length / CHARACTERS_PER_MS));
  const diagnostics = await ask('diagnose', undefined, signal);
  setDiagnostics('language', diagnostics);
  // The places of the old findings have moved with the text.
  setDiagnostics('reachability', []);
  if (useWorkspace.getState().kind !== 'planning') return;
  setDiagnostics(
    'reachability',
    isLarge ? [notGrounded(file)] : await call('reachability.diagnose', source, { signal }),
  );
}

function notGrounded(file: string): Diagnostic {
  const message =
    'this file is too large to look for actions that can never run after each edit; "alibi check" and Profile find them';
  return { file, line: 1, column: 1, endLine: 1, endColumn: 1, severity: 'hint', code: 'too-large', message };
}
