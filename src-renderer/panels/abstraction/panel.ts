import { Layers2, ShieldCheck } from 'lucide-react';
import type { Panel } from '../../shell/frame/panels';
import { PLANNING } from '../../shell/project/kinds';

export default [
  {
    id: 'abstraction',
    title: 'Abstraction',
    icon: Layers2,
    kinds: PLANNING,
    area: 'right',
    order: 40,
    load: () => import('./abstraction-panel'),
  },
  {
    id: 'verification',
    title: 'Verification',
    icon: ShieldCheck,
    kinds: PLANNING,
    area: 'bottom-right',
    order: 40,
    load: () => import('./verification-panel'),
  },
] satisfies Panel[];
