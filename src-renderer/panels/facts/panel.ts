import { TableProperties } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'facts',
  title: 'Facts',
  icon: TableProperties,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 10,
  load: () => import('./facts-panel'),
} satisfies Panel;
