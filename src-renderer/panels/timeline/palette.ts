import type { TurnView } from '../../../src-main/engine/regions/planning/site/views';
import { levelColour, tokenColour } from '../../shell/theme/theme';

export interface Palette {
  text: string;
  faint: string;
  border: string;
  accent: string;
  warning: string;
  panel: string;
  night: string;
  levels: string[];
  /** For the turns that need the designer's attention. */
  statuses: Partial<Record<TurnView['status'], string>>;
}

export function readPalette(levelCount: number): Palette {
  const warning = tokenColour('--warning');
  return {
    text: tokenColour('--text'),
    faint: tokenColour('--text-faint'),
    border: tokenColour('--border'),
    accent: tokenColour('--accent'),
    warning,
    panel: tokenColour('--bg-panel'),
    night: tokenColour('--bg-night'),
    levels: Array.from({ length: levelCount }, (_, index) => levelColour(index + 1)),
    statuses: { failed: tokenColour('--error'), near: warning, anchored: warning },
  };
}
