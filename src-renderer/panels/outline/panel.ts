import { ListTree } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'outline',
  title: 'Outline',
  icon: ListTree,
  kinds: PLANNING,
  area: 'left',
  order: 20,
  load: () => import('./outline-panel'),
} satisfies Panel;
