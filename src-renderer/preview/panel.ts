import { Box } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'preview',
  title: 'Preview',
  icon: Box,
  area: 'right',
  order: 0,
  load: () => import('./preview-panel'),
} satisfies Panel;
