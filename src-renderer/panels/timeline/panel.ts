import { ChartNoAxesGantt } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'timeline',
  title: 'Timeline',
  icon: ChartNoAxesGantt,
  kinds: PLANNING,
  area: 'bottom',
  order: 0,
  load: () => import('./timeline-panel'),
} satisfies Panel;
