import { Layers } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'levels',
  title: 'Levels',
  icon: Layers,
  area: 'left',
  order: 30,
  load: () => import('./levels-panel'),
} satisfies Panel;
