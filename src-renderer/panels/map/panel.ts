import { Map as MapIcon } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { SPATIAL } from '../../shell/project/kinds';

export default {
  id: 'map',
  title: 'Map',
  icon: MapIcon,
  kinds: SPATIAL,
  area: 'right',
  order: 10,
  load: () => import('./map-panel'),
} satisfies Panel;
