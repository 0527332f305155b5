import { ChartNoAxesGantt } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'timeline',
  title: 'Timeline',
  icon: ChartNoAxesGantt,
  area: 'bottom',
  order: 0,
  load: () => import('./timeline-panel'),
} satisfies Panel;
