import { PROJECT_FILE } from '../engine/project/source/source';
import { avoidCellsFor, paintMap, pddlOfGroup, readDesign } from '../engine/tools/design/design';
import { serve } from './runtime/serve';

serve('design', {
  read: ({ source }) => readDesign(source),
  refusal({ text }) {
    const { settings, fault } = readDesign({ files: { [PROJECT_FILE]: text } });
    return settings ? undefined : fault?.message;
  },
  paintMap: ({ source, cells, kind }) => paintMap(source, cells, kind),
  proposeAvoidCells: ({ source }) => avoidCellsFor(source),
  groupPddl: ({ source, group }) => pddlOfGroup(source, group),
});
