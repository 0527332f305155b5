import { History } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'past',
  title: 'Past',
  icon: History,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 16,
  load: () => import('./past-panel'),
} satisfies Panel;
