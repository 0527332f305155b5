import type { Command } from '../../shell/commands/registry';
import { SPATIAL } from '../../shell/project/kinds';
import { editMap, proposeAvoidCells } from './edits';
import { exportGroupPddl, openGroupPddl, withPickedGroup } from './group-pddl';
import { useDesign } from './store';

function toggleEditing(): void {
  if (useDesign.getState().isEditingMap) useDesign.setState({ isEditingMap: false });
  else editMap();
}

const crowd = { menu: 'World', kinds: ['crowd'] } as const;

export default [
  {
    menu: 'World',
    kinds: SPATIAL,
    id: 'crowd.editMap',
    title: 'Edit the Map',
    checked: () => useDesign.getState().isEditingMap,
    run: toggleEditing,
  },
  { ...crowd, id: 'crowd.proposeAvoid', title: 'Propose Cells to Avoid', run: proposeAvoidCells },
  { ...crowd, id: 'crowd.openPddl', title: "Open a Group's PDDL…", run: () => withPickedGroup(openGroupPddl) },
  { ...crowd, id: 'crowd.exportPddl', title: "Export a Group's PDDL…", run: () => withPickedGroup(exportGroupPddl) },
] satisfies Command[];
