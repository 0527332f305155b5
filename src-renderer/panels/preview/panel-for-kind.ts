import { Box } from 'lucide-react';
import { loadWithKind, type Panel } from '../../shell/frame/panels';
import type { PreviewKind } from './kind';

/** The Preview panel, filled with the drawing of one kind of region. Both are loaded when it is first seen. */
export function previewPanel(loadKind: () => Promise<{ default: PreviewKind }>): Panel {
  return {
    id: 'preview',
    title: 'Preview',
    icon: Box,
    area: 'right',
    order: 0,
    load: () => loadWithKind(import('./preview-panel'), loadKind()),
  };
}
