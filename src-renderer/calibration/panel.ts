import { ChartSpline } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default {
  id: 'calibration',
  title: 'Calibration',
  icon: ChartSpline,
  area: 'right',
  order: 25,
  kinds: ['units'],
  load: () => import('./calibration-panel'),
} satisfies Panel;
