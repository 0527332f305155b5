import { Workflow } from 'lucide-react';
import type { Panel } from '../frame/panels';
import { PLANNING } from '../workspace/kinds';

export default {
  id: 'graph',
  title: 'Graph',
  icon: Workflow,
  kinds: PLANNING,
  area: 'right',
  order: 10,
  load: () => import('./graph-panel'),
} satisfies Panel;
