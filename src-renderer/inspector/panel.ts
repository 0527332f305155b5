import { ScanSearch } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'inspector',
  title: 'Alibi',
  icon: ScanSearch,
  area: 'bottom-right',
  order: 0,
  load: () => import('./inspector-panel'),
} satisfies Panel;
