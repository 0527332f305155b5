import { FileCode } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { loadMonaco } from '../../shell/monaco/monaco';

export default {
  id: 'editor',
  title: 'Editor',
  icon: FileCode,
  area: 'centre',
  order: 0,
  shortcut: 'Mod+1',
  load: () => loadMonaco().then(() => import('./editor-panel')),
} satisfies Panel;
