import { TableProperties } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'facts',
  title: 'Facts',
  icon: TableProperties,
  area: 'bottom-right',
  order: 10,
  load: () => import('./facts-panel'),
} satisfies Panel;
