import { ScanSearch } from 'lucide-react';
import type { Panel } from '../frame/panels';
import { PLANNING } from '../workspace/kinds';

export default {
  id: 'inspector',
  title: 'Alibi',
  icon: ScanSearch,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 0,
  load: () => import('./inspector-panel'),
} satisfies Panel;
