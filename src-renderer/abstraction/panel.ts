import { Layers2, ShieldCheck } from 'lucide-react';
import type { Panel } from '../frame/panels';

export default [
  {
    id: 'abstraction',
    title: 'Abstraction',
    icon: Layers2,
    area: 'right',
    order: 40,
    load: () => import('./abstraction-panel'),
  },
  {
    id: 'verification',
    title: 'Verification',
    icon: ShieldCheck,
    area: 'bottom-right',
    order: 40,
    load: () => import('./verification-panel'),
  },
] satisfies Panel[];
