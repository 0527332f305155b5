import { Anchor, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTimeAxis } from '../../../panels/timeline/time-axis';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { showPanel } from '../../../shell/frame/layout';
import type { Geometry } from './layout/geometry';

/** Covers the rows of the levels for the time that has passed beyond the horizon. */
export function ForgottenBand({ geometry: { gutter, levelsTop, lanesTop } }: { geometry: Geometry }): ReactNode {
  const forgotten = useWorld((state) => state.status?.forgotten);
  const isSelected = useWorld((state) => state.isPastSelected ?? false);
  const width = useTimeAxis(({ from, scale, width: most }) => Math.min(most, ((forgotten?.until ?? 0) - from) * scale));
  if (!forgotten || width <= 0) return null;
  const select = (): void => {
    useWorld.setState({ selectedTurnId: undefined, isPastSelected: true });
    showPanel('inspector');
  };
  return (
    <button
      type="button"
      tabIndex={-1}
      className="timeline-forgotten"
      style={{ left: gutter, top: levelsTop, width, height: lanesTop - levelsTop - 3 }}
      title="Beyond the horizon. Click for what is still on record."
      aria-pressed={isSelected}
      onClick={select}
    >
      <EyeOff size={12} />
      <span className="truncate">{counted(forgotten.turns, 'turn')} forgotten</span>
      {forgotten.anchors > 0 && <Anchor size={12} aria-label="Anchored at its end" />}
    </button>
  );
}
