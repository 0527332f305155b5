import { ChartBarBig } from 'lucide-react';
import type { Panel } from '../frame/panels';
import { PLANNING } from '../workspace/kinds';

export default {
  id: 'compare',
  title: 'Compare',
  icon: ChartBarBig,
  kinds: PLANNING,
  area: 'right',
  order: 20,
  load: () => import('./compare-panel'),
} satisfies Panel;
