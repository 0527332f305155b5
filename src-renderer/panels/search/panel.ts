import { Search } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';

export default {
  id: 'search',
  title: 'Search',
  icon: Search,
  area: 'left',
  order: 10,
  load: () => import('./search-panel'),
} satisfies Panel;
