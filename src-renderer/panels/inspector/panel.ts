import { ScanSearch } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'inspector',
  title: 'Alibi',
  icon: ScanSearch,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 0,
  load: () => import('../../kinds/planning/inspector/inspector'),
} satisfies Panel;
