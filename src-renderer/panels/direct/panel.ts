import { Clapperboard } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'direct',
  title: 'Direct',
  icon: Clapperboard,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 14,
  load: () => import('./direct-panel'),
} satisfies Panel;
