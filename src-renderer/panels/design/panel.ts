import { SlidersHorizontal } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { SPATIAL } from '../../shell/project/kinds';

export default {
  id: 'design',
  title: 'Design',
  icon: SlidersHorizontal,
  kinds: SPATIAL,
  area: 'left',
  order: -10,
  load: () => import('./design-panel'),
} satisfies Panel;
