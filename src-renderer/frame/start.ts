import { addCommands } from '../commands/registry';
import { hasProject } from '../workspace/store';
import { focusPanel } from './layout';
import { panels } from './panels';

export default function start(): void {
  addCommands(
    [...panels.values()].map(({ id, title, area, shortcut }) => ({
      id: `show.${id}`,
      title: `Show ${title}`,
      menu: 'View',
      group: area.startsWith('bottom') ? 'c-lower-panels' : 'b-panels',
      shortcut,
      enabled: hasProject,
      run: () => focusPanel(id),
    })),
  );
}
