import { Layers } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'levels',
  title: 'Levels',
  icon: Layers,
  kinds: PLANNING,
  area: 'left',
  order: 30,
  load: () => import('./levels-panel'),
} satisfies Panel;
