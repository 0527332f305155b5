import { Box } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'preview',
  title: 'Preview',
  icon: Box,
  kinds: PLANNING,
  area: 'right',
  order: 0,
  load: () => import('../../kinds/planning/preview/preview'),
} satisfies Panel;
