import { ChartNoAxesGantt } from 'lucide-react';
import { loadWithKind, type Panel } from '../../shell/frame/panels';
import type { TimelineKind } from './kind';

/** The Timeline panel, filled with the lanes of one kind of region. Both are loaded when it is first seen. */
export function timelinePanel(loadKind: () => Promise<{ default: TimelineKind }>): Panel {
  return {
    id: 'timeline',
    title: 'Timeline',
    icon: ChartNoAxesGantt,
    area: 'bottom',
    order: 0,
    load: () => loadWithKind(import('./timeline-panel'), loadKind()),
  };
}
