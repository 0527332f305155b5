import { TriangleAlert } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';

export default {
  id: 'problems',
  title: 'Problems',
  icon: TriangleAlert,
  area: 'bottom',
  order: 50,
  shortcut: 'Mod+Shift+M',
  load: () => import('./problems-panel'),
} satisfies Panel;
