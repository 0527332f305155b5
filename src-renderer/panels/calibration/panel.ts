import { ChartSpline } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

const place = { id: 'calibration', title: 'Calibration', icon: ChartSpline, area: 'right', order: 25 } as const;

export default [
  { ...place, kinds: ['units'], load: () => import('./calibration-panel') },
  { ...place, order: 45, kinds: PLANNING, load: () => import('./levels-panel') },
] satisfies Panel[];
