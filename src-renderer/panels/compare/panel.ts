import { ChartBarBig } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';

export default {
  id: 'compare',
  title: 'Compare',
  icon: ChartBarBig,
  area: 'right',
  order: 20,
  load: () => import('./compare-panel'),
} satisfies Panel;
