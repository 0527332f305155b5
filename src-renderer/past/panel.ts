import { History } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'past',
  title: 'Past',
  icon: History,
  area: 'bottom-right',
  order: 16,
  load: () => import('./past-panel'),
} satisfies Panel;
