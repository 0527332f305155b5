import { ListTree } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'outline',
  title: 'Outline',
  icon: ListTree,
  area: 'left',
  order: 20,
  load: () => import('./outline-panel'),
} satisfies Panel;
