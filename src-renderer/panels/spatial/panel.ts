import { Map as MapIcon, SlidersHorizontal } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { SPATIAL } from '../../shell/workspace/kinds';
import inspector from '../inspector/panel';
import preview from '../preview/panel';
import timeline from '../timeline/panel';

const panels: Panel[] = [
  { ...preview, load: () => import('./preview/preview-panel') },
  { ...timeline, load: () => import('./timeline/timeline-panel') },
  { ...inspector, load: () => import('./inspector-panel') },
  { id: 'map', title: 'Map', icon: MapIcon, area: 'right', order: 10, load: () => import('../map/map-panel') },
  {
    id: 'design',
    title: 'Design',
    icon: SlidersHorizontal,
    area: 'left',
    order: -10,
    load: () => import('../design/design-panel'),
  },
];

export default panels.map((panel) => ({ ...panel, kinds: SPATIAL }));
