import { Gauge } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'profile',
  title: 'Profile',
  icon: Gauge,
  kinds: PLANNING,
  area: 'centre',
  order: 65,
  load: () => import('./profile-panel'),
} satisfies Panel;
