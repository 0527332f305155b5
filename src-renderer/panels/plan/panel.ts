import { Route } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'plan',
  title: 'Plan',
  icon: Route,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 20,
  load: () => import('./plan-panel'),
} satisfies Panel;
