import { IdCard } from 'lucide-react';
import type { Panel } from '../../../shell/frame/panels';
import { PLANNING } from '../../../shell/project/kinds';

export default {
  id: 'card',
  title: 'Card',
  icon: IdCard,
  kinds: PLANNING,
  area: 'bottom-right',
  order: 5,
  load: () => import('./card-panel'),
} satisfies Panel;
