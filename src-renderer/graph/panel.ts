import { Workflow } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'graph',
  title: 'Graph',
  icon: Workflow,
  area: 'right',
  order: 10,
  load: () => import('./graph-panel'),
} satisfies Panel;
