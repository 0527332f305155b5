import type { Diagnostic } from '../../../src-main/engine/pddl/diagnostic';
import type { Counterexample, Verification } from '../../../src-main/engine/tools/abstraction/verification/verdict';
import { playScript } from '../../run/directing';
import { call } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { setDiagnostics } from '../../shell/workspace/diagnostics';
import { openDocument, publishSource, replaceText } from '../../shell/workspace/documents';
import { changeSettings, openFile } from '../../shell/workspace/edits';
import { markStep } from '../../shell/workspace/history';
import { Analysis } from './analysis';

export const verifying = new Analysis<Verification>('Verifying');

export async function verifyLevels(): Promise<void> {
  await verifying.start((source, options) => call('verification.verify', { source }, options));
  markRefutations();
}

/** Marks each refuted action in the editor and in Problems, for as long as the verdict is current. */
export function markRefutations(): void {
  const marks = (verifying.current?.pairs ?? []).flatMap(({ counterexample, summary }): Diagnostic[] =>
    counterexample
      ? [
          {
            ...counterexample.place,
            severity: 'warning',
            code: 'no-alibi',
            message: `${summary} ${counterexample.mend.text}`,
          },
        ]
      : [],
  );
  setDiagnostics('verification', marks);
}

export async function showInTimeline({ turns, level }: Counterexample): Promise<void> {
  const script = turns.map((turn) => ({
    level: turn.level,
    calls: turn.actions.map((text) => text.slice(1, -1).split(' ')).map(([name, ...terms]) => ({ name, terms })),
  }));
  showPanel('timeline');
  await playScript(script, level + 1, 'Refutation');
}

/** Applies a counterexample's suggested edit as one step of Undo, and verifies again. */
export async function applySuggestedEdit({ mend: { edit }, place }: Counterexample): Promise<void> {
  publishSource();
  if (!edit || !verifying.current) return;
  for (const { file, text } of edit.files) {
    const document = await openDocument(file);
    markStep();
    replaceText(document, text);
  }
  if (edit.settings.length > 0) await changeSettings(edit.settings);
  if (edit.files.length > 0) await openFile(place.file, { focus: false });
  await verifyLevels();
}
