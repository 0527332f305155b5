import { addCommands } from '../commands/registry';
import { hasProject, useWorkspace } from '../project/store';
import { recallWorkspace } from './current-workspace';
import { focusPanel } from './layout';
import { allPanels } from './panels';

export default function start(): void {
  useWorkspace.subscribe(({ root }, before) => {
    if (root !== undefined && root !== before.root) recallWorkspace(root);
  });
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
