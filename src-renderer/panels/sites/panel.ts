import { MapPinned } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'sites',
  title: 'Sites',
  icon: MapPinned,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 12,
  load: () => import('./sites-panel'),
} satisfies Panel;
