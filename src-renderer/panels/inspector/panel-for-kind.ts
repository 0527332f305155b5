import { ScanSearch } from 'lucide-react';
import { loadWithKind, type Panel } from '../../shell/frame/panels';
import type { InspectorKind } from './kind';

/** The Alibi panel, filled with the content of one kind of region. Both are loaded when it is first seen. */
export function inspectorPanel(loadKind: () => Promise<{ default: InspectorKind }>): Panel {
  return {
    id: 'inspector',
    title: 'Alibi',
    icon: ScanSearch,
    area: 'bottom-right',
    order: 0,
    load: () => loadWithKind(import('./inspector-panel'), loadKind()),
  };
}
