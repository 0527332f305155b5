import { Scale } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'rules',
  title: 'Rules',
  icon: Scale,
  kinds: PLANNING,
  area: 'centre',
  order: 64,
  load: () => import('./rules-panel'),
} satisfies Panel;
