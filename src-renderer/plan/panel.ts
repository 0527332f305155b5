import { Route } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'plan',
  title: 'Plan',
  icon: Route,
  area: 'bottom-right',
  order: 20,
  load: () => import('./plan-panel'),
} satisfies Panel;
