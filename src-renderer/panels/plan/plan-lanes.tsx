import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import type { PlanView } from '../../../src-main/engine/tools/plans/views';
import { useWorld } from '../../run/store';
import { objectsOf } from '../../run/wording';
import { levelCss } from '../../shell/theme/theme';
import { showError } from '../../shell/ui/toast';
import { showPlanTurn } from './planning';
import { usePlan } from './store';

const TURN_WIDTH = 148;
const LANE_HEIGHT = 42;
const NAME_WIDTH = 92;
const HEAD_HEIGHT = 24;

/** Returns the turn of the plan that the playhead is in or just after, if the plan is on show. */
function useShownTurn({ level }: PlanView): number {
  const shownAs = usePlan((state) => state.shownAs);
  return useWorld(({ runKey, time, world }) =>
    runKey === shownAs && world ? Math.ceil(time / world.levels[level - 1].turnSeconds - 1e-9) - 1 : -1,
  );
}

export function PlanLanes({ plan }: { plan: PlanView }): ReactNode {
  const { turns, lanes, level } = plan;
  const scroller = useRef<HTMLDivElement>(null);
  const getScrollElement = (): HTMLDivElement | null => scroller.current;
  const columns = useVirtualizer({
    getScrollElement,
    horizontal: true,
    count: turns.length,
    estimateSize: () => TURN_WIDTH,
    paddingStart: NAME_WIDTH,
    scrollPaddingStart: NAME_WIDTH,
  });
  const rows = useVirtualizer({
    getScrollElement,
    count: lanes.length,
    estimateSize: () => LANE_HEIGHT,
    paddingStart: HEAD_HEIGHT,
  });
  const shown = useShownTurn(plan);
  useEffect(() => {
    if (shown >= 0 && shown < turns.length) columns.scrollToIndex(shown);
  }, [shown, turns, columns]);

  const size = { width: columns.getTotalSize(), height: rows.getTotalSize(), '--level': levelCss(level) };
  return (
    <div ref={scroller} className="plan-lanes">
      <div style={size as CSSProperties}>
        {columns.getVirtualItems().map(({ index, start }) => (
          <button
            type="button"
            key={index}
            className="plan-turn"
            style={{ left: start, width: TURN_WIDTH }}
            aria-pressed={index === shown}
            onClick={() => showPlanTurn(plan, index).catch(showError)}
          >
            <span className="plan-turn-number">Turn {index + 1}</span>
            {rows.getVirtualItems().map(({ index: lane, start: top }) => {
              const action = turns[index].find(({ agent }) => agent === lanes[lane]);
              if (!action) return null;
              return (
                <span
                  key={lane}
                  className="plan-step"
                  style={{ top }}
                  title={[action.sentence, action.text].filter(Boolean).join('\n')}
                >
                  <span className="truncate">{action.call.name}</span>
                  <span className="truncate muted">{objectsOf(action).join(' ')}</span>
                </span>
              );
            })}
          </button>
        ))}
        <div className="plan-names" style={{ width: NAME_WIDTH }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <span key={index} className="truncate" style={{ top: start }} title={lanes[index]}>
              {lanes[index]}
            </span>
          ))}
        </div>
      </div>
    </div>
  );
}
