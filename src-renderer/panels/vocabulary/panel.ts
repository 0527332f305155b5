import { BookA } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'vocabulary',
  title: 'Vocabulary',
  icon: BookA,
  kinds: PLANNING,
  area: 'centre',
  order: 61,
  load: () => import('./vocabulary-panel'),
} satisfies Panel;
