import { pick } from './picker';
import { allCommands, type Command, isEnabled, runCommand } from './registry';
import { shortcutText } from './shortcuts';

const PALETTE = 'commands.palette';

async function showPalette(): Promise<void> {
  const choices = allCommands()
    .filter((command) => command.id !== PALETTE && isEnabled(command))
    .map(({ id, title, menu, shortcut }) => ({ id, title, detail: menu, keys: shortcut && shortcutText(shortcut) }));
  const id = await pick('Run a command', choices);
  if (id) await runCommand(id);
}

export default [
  { id: PALETTE, title: 'Command Palette…', menu: 'View', group: 'a', shortcut: 'Mod+Shift+P', run: showPalette },
] satisfies Command[];
