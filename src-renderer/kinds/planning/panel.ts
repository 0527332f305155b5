import { inspectorPanel } from '../../panels/inspector/panel-for-kind';
import { previewPanel } from '../../panels/preview/panel-for-kind';
import { timelinePanel } from '../../panels/timeline/panel-for-kind';
import { onlyFor, PLANNING } from '../../shell/project/kinds';

export default onlyFor(PLANNING, [
  timelinePanel(() => import('./timeline/timeline')),
  inspectorPanel(() => import('./inspector/inspector')),
  previewPanel(() => import('./preview/preview')),
]);
