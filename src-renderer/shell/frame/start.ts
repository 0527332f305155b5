import { addCommands } from '../commands/registry';
import { hasProject } from '../project/store';
import { focusPanel } from './layout';
import { allPanels } from './panels';

export default function start(): void {
  addCommands(
    allPanels.map(({ id, title, area, shortcut, kinds }) => ({
      id: `show.${id}`,
      title: `Show ${title}`,
      menu: 'View',
      group: area.startsWith('bottom') ? 'c-lower-panels' : 'b-panels',
      shortcut,
      kinds,
      enabled: hasProject,
      run: () => focusPanel(id),
    })),
  );
}
