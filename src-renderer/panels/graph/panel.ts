import { Workflow } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'graph',
  title: 'Graph',
  icon: Workflow,
  kinds: PLANNING,
  area: 'right',
  order: 10,
  load: () => import('./graph-panel'),
} satisfies Panel;
