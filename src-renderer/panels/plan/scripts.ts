import { runScript } from '../../run/directing';
import { useWorld } from '../../run/store';
import { pick } from '../../shell/commands/picker';
import { showPanel } from '../../shell/frame/layout';
import { useWorkspace } from '../../shell/project/store';
import { toast } from '../../shell/ui/toast';
import { textOf } from '../../shell/workspace/document';
import { openDocument } from '../../shell/workspace/documents';
import { revealPlace } from '../../shell/workspace/edits';
import { activeFile } from '../../shell/workspace/tabs';
import { markFault } from './planning';

export function projectScripts(): string[] {
  return (useWorkspace.getState().disk?.tree ?? []).map(({ path }) => path).filter((path) => /\.script$/i.test(path));
}

/** Runs a script as a branch, and then holds the next finer level, so that its alibis show. */
async function playScriptFile(file: string): Promise<void> {
  const text = textOf(await openDocument(file));
  showPanel('timeline');
  showPanel('inspector');
  const fault = await runScript(file, text);
  markFault(fault);
  if (fault) {
    const { place, message } = fault;
    const action = { label: 'Show', run: () => revealPlace(place) };
    return toast(`${place.file}:${place.line}:${place.column}: ${message}`, { tone: 'error', action });
  }
  if (useWorld.getState().status?.revision === 0)
    return toast(`${file} has no turn yet. Write the actions of a turn on one line.`);
}

/** Plays the script in the editor. Failing that, it plays the project's only script, or asks which one. */
export async function chooseAndPlayScript(): Promise<void> {
  const scripts = projectScripts();
  if (scripts.length === 0)
    return toast('This project has no .script file. Add one with the actions of a turn on each line.');
  const obvious = scripts.length === 1 ? scripts[0] : scripts.find((file) => file === activeFile());
  const choices = scripts.map((file) => ({ id: file, title: file }));
  const file = obvious ?? (await pick('Play a script', choices));
  if (file) await playScriptFile(file);
}
