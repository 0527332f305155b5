import inspector from '../../panels/inspector/panel';
import preview from '../../panels/preview/panel';
import timeline from '../../panels/timeline/panel';
import type { Panel } from '../../shell/frame/panels';
import { SPATIAL } from '../../shell/project/kinds';

const panels: Panel[] = [
  { ...preview, load: () => import('./preview/preview') },
  { ...timeline, load: () => import('./timeline/timeline') },
  { ...inspector, load: () => import('./inspector/inspector') },
];

export default panels.map((panel) => ({ ...panel, kinds: SPATIAL }));
