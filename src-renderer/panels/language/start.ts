import { fileOf, onMonaco } from '../../shell/monaco/monaco';
import { useWorkspace } from '../../shell/project/store';
import { registerAcceptingKeys } from './accepting-keys';
import { SCRIPT_FILE } from './client';
import { diagnoseProject } from './diagnosing';
import { registerEditing } from './editing-providers';
import { registerReading } from './reading-providers';
import './peek.css';

const SCRIPT_PAUSE_MS = 250;

let scriptTimer: number | undefined;

/** Scripts are no part of the workspace's source, so their changes are followed here. */
function scriptChanged(): void {
  clearTimeout(scriptTimer);
  scriptTimer = window.setTimeout(diagnoseProject, SCRIPT_PAUSE_MS);
}

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.source !== before.source) diagnoseProject();
  });
  onMonaco((monaco) => {
    registerEditing(monaco);
    registerAcceptingKeys(monaco);
    registerReading(monaco);
    monaco.editor.onDidCreateModel((model) => {
      if (!SCRIPT_FILE.test(fileOf(model.uri) ?? '')) return;
      model.onDidChangeContent(scriptChanged);
      model.onWillDispose(scriptChanged);
      scriptChanged();
    });
  });
}
