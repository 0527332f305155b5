import { ChevronDown, ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { TurnView } from '../../../../src-main/engine/regions/planning/site/views';
import { selectTurn } from '../../../run/playback';
import { StatusIcon } from '../../../run/status-icon';
import { useWorld } from '../../../run/store';
import { counted, durationText, STATUS_TEXTS } from '../../../run/wording';
import { showError } from '../../../shell/ui/toast';
import { type Block, isUnfolded } from './layout/blocks';
import { LEVEL_HEIGHT } from './layout/geometry';
import { setUnfolded, useTimeline } from './layout/store';
import { showTurnMenu } from './menus';

const NARROWEST = 18;
const NARROWEST_WORDED = 80;

function captionOf({ status, alibi, covers, overrun }: TurnView, isInvented: boolean): string {
  const count = alibi?.filter(({ change }) => !change).length ?? 0;
  if (status === 'explained' && overrun) return `${durationText(overrun)} over`;
  if (status === 'explained' && !alibi) return '';
  if (status === 'explained' && count === 0) return 'nobody acts';
  if (status === 'explained') return `${counted(count, 'turn')}${covers ? ` for ${covers}` : ''}`;
  if (status === 'finest' || status === 'waiting') return isInvented ? 'alibi' : '';
  return { near: 'near alibi', covered: 'covered', anchored: 'anchored', failed: 'no alibi' }[status];
}

interface Props {
  blocks: readonly Block[];
  origin: number;
  scale: number;
}

/** Lays a button over each painted turn that is wide enough to be pointed at. */
export const TurnButtons = memo(function TurnButtons({ blocks, origin, scale }: Props): ReactNode {
  const selectedId = useWorld((state) => state.selectedTurnId);
  const proposedId = useWorld((state) => state.proposal?.turn.id);
  const folds = useTimeline((state) => state.folds);
  return blocks.map(({ turn, parent }) => {
    const { id, level, status, start, end } = turn;
    const width = (end - start) * scale;
    if (width < NARROWEST) return null;
    const style = {
      '--left': `${(start - origin) * scale}px`,
      '--width': `${width}px`,
      top: (level - 1) * LEVEL_HEIGHT,
    };
    if (id === proposedId) {
      return (
        <div key={id} className="timeline-turn timeline-proposed" style={style}>
          {width >= NARROWEST_WORDED && 'proposed'}
        </div>
      );
    }
    const unfolded = isUnfolded(folds, id);
    const Chevron = unfolded ? ChevronDown : ChevronRight;
    const label = `Level ${level} turn${parent ? ' of an alibi' : ''}. ${STATUS_TEXTS[status]}`;
    return (
      <div key={id} className="timeline-turn" style={style} data-invented={Boolean(parent)}>
        <button
          type="button"
          tabIndex={-1}
          title={label}
          aria-label={label}
          aria-pressed={id === selectedId}
          data-level={level}
          data-status={status}
          onClick={() => selectTurn(id)}
          onDoubleClick={() => setUnfolded(id)}
          onContextMenu={(event) => showTurnMenu(event, turn).catch(showError)}
        >
          <StatusIcon status={status} size={11} />
          {width >= NARROWEST_WORDED && <span className="truncate">{captionOf(turn, Boolean(parent))}</span>}
        </button>
        {Boolean(turn.alibi?.length) && width >= NARROWEST * 2 && (
          <button
            type="button"
            tabIndex={-1}
            className="timeline-fold"
            title={unfolded ? 'Fold the alibi' : 'Unfold the alibi'}
            aria-expanded={unfolded}
            onClick={() => setUnfolded(id)}
          >
            <Chevron size={12} />
          </button>
        )}
      </div>
    );
  });
});
