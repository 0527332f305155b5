import { useWorkspace } from '../../shell/project/store';
import { stepThroughEdits } from '../../shell/workspace/edits';
import { activeEditor } from './editors';

/** The field that was typed in since the project last changed. Its typing is the latest thing to undo. */
let typedIn: EventTarget | null = null;

export function trackTyping(): void {
  window.addEventListener(
    'input',
    (event) => {
      if (event instanceof InputEvent) typedIn = event.target;
    },
    { capture: true },
  );
  useWorkspace.subscribe((state, previous) => {
    if (state.source !== previous.source) typedIn = null;
  });
}

/**
 * Undoes or redoes in the focused editor or field. Failing that, it takes the latest change by a form or the preview,
 * and failing that the active file.
 */
export async function undoOrRedo(direction: 'undo' | 'redo'): Promise<void> {
  if (document.activeElement?.closest('dialog')) {
    // Nothing behind a dialog may change.
    if (document.activeElement.matches('input, textarea')) document.execCommand(direction);
  } else if (document.activeElement === typedIn && !activeEditor()?.hasTextFocus()) document.execCommand(direction);
  else if (activeEditor()?.hasTextFocus() || !(await stepThroughEdits(direction)))
    await activeEditor()?.getModel()?.[direction]();
}
