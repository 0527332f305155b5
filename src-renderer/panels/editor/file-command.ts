import type { Command } from '../../shell/commands/registry';
import { activeFile } from '../../shell/workspace/tabs';

export function hasFile(): boolean {
  return activeFile() !== undefined;
}

/** Returns the parts of a command that acts on the active file. */
export function onFile(run: (file: string) => unknown): Pick<Command, 'enabled' | 'run'> {
  return { enabled: hasFile, run: () => run(activeFile() as string) };
}
