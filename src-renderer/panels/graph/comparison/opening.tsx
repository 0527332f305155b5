/** Opens the dialogs that compare two graphs. Their code is loaded when one is first asked for. */

import type { PatternRow } from '../../../../src-main/engine/tools/graph/explorer/views';
import { runCommand } from '../../../shell/commands/registry';
import { useWorkspace } from '../../../shell/project/store';
import { showDialog } from '../../../shell/ui/dialog';
import { toast } from '../../../shell/ui/toast';
import { applyProjectEdit } from '../../../shell/workspace/project-edit';
import { follow } from '../model/generating';
import { useGraph } from '../model/store';
import type { ComparedSides } from './comparison-dialog';
import type { MacroChoice } from './macro-dialog';

export async function compareLevels(): Promise<void> {
  const { LevelComparison } = await import('./level-comparison');
  await showDialog((close) => <LevelComparison close={() => close()} />);
}

export async function compareSides(title: string, sides: ComparedSides): Promise<void> {
  const { ComparisonDialog } = await import('./comparison-dialog');
  await showDialog((close) => <ComparisonDialog title={title} sides={sides} close={() => close()} />);
}

export async function askToAddMacro(group: number, row: PatternRow, foundAt: number): Promise<void> {
  const { MacroDialog } = await import('./macro-dialog');
  // The pattern is known by its place in the graph on show, so that graph must stay while the dialog is open.
  const { following } = useGraph.getState();
  useGraph.setState({ following: false });
  const choice = await showDialog<MacroChoice>((close) => <MacroDialog {...{ group, row, foundAt, close }} />);
  const { source } = useWorkspace.getState();
  if (following) follow();
  if (!choice || !source) return;
  await applyProjectEdit(source, choice.edit);
  toast(`${choice.name} is now in ${choice.edit.files[0].file}.`, {
    tone: 'success',
    action: { label: 'Verify', run: () => void runCommand('abstraction.verify') },
  });
}
