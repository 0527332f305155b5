import { Gamepad2 } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';

export default {
  id: 'game',
  title: 'Game',
  icon: Gamepad2,
  area: 'bottom-right',
  order: 60,
  load: () => import('./game-panel'),
} satisfies Panel;
