import { CalendarClock } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default {
  id: 'schedule',
  title: 'Schedule',
  icon: CalendarClock,
  kinds: PLANNING,
  area: 'centre',
  order: 63,
  load: () => import('./schedule-panel'),
} satisfies Panel;
