import { Table2 } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'actions',
  title: 'Actions',
  icon: Table2,
  kinds: PLANNING,
  area: 'centre',
  order: 62,
  load: () => import('./actions-panel'),
} satisfies Panel;
