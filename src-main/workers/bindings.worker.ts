import { Refusal } from '../engine/base/refusal';
import { loadProject } from '../engine/project/loading/load';
import { bindingsOf } from '../engine/tools/bindings/bindings';
import { serve } from './runtime/serve';

serve('bindings', {
  text({ source, language }) {
    const { project } = loadProject(source);
    if (!project) throw new Refusal('The project has errors, which Problems lists. Mend them first.');
    return bindingsOf(project, language);
  },
});
