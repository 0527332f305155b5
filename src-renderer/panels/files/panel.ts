import { Files } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';

export default {
  id: 'files',
  title: 'Files',
  icon: Files,
  area: 'left',
  order: 0,
  shortcut: 'Mod+Shift+E',
  load: () => import('./files-panel'),
} satisfies Panel;
