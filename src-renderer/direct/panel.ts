import { Clapperboard } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'direct',
  title: 'Direct',
  icon: Clapperboard,
  area: 'bottom-right',
  order: 14,
  load: () => import('./direct-panel'),
} satisfies Panel;
