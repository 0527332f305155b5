import { Check, Funnel, ListTree, MessageCircleQuestion, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { clearAnswers, usePast } from '../../../panels/past/store';
import type { TimelineKind } from '../../../panels/timeline/kind';
import { ChangeList } from '../../../run/change-list';
import { worldTimeText } from '../../../run/clock';
import { pinLevel } from '../../../run/directing';
import { acceptTurn, denyTurn, proposeTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { Select } from '../../../shell/ui/inputs';
import { Button, IconButton } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { KEYS } from './keys';
import { toggleAllFolds, useTimeline } from './layout/store';
import { ZOOM } from './layout/zoom';
import { showMenuOfSelection } from './menus';
import { useTracks } from './tracks';
import './timeline.css';

const UNPINNED = 0;

export default {
  label: 'Turns',
  zoom: ZOOM,
  keys: KEYS,
  showMenu: showMenuOfSelection,
  useTracks,
  useClock() {
    const turns = useWorld((state) => state.status?.turnCount ?? 0);
    return { time: useWorld((state) => worldTimeText(state.time, 1)), detail: counted(turns, 'turn'), turns };
  },
  PlayControls: () => (
    <IconButton icon={MessageCircleQuestion} label="Propose a turn, to accept or deny" onClick={proposeTurn} />
  ),
  LevelControls,
  ViewControls,
  Footer: () => (
    <>
      <FilterBar />
      <ProposalBar />
    </>
  ),
} satisfies TimelineKind;

function LevelControls(): ReactNode {
  const levels = useWorld((state) => state.world?.levels) ?? [];
  const pinned = useWorld((state) => state.status?.pinnedLevel);
  const hasCrowdMap = useWorld((state) => state.status?.hasCrowdMap);
  if (levels.length < 2 || hasCrowdMap) return null;
  const holds = levels.map(({ number }) => ({ value: number, label: `Hold level ${number}` }));
  return (
    <Select
      label="What decides the level"
      value={pinned ?? UNPINNED}
      options={[{ value: UNPINNED, label: 'By observer' }, ...holds]}
      onChange={(level) => pinLevel(level === UNPINNED ? undefined : level)}
    />
  );
}

function ViewControls(): ReactNode {
  const unfolded = useTimeline((state) => state.folds.byDefault === 'unfolded');
  return <IconButton icon={ListTree} label="Unfold alibis" pressed={unfolded} onClick={toggleAllFolds} />;
}

/** Says which question filters the lanes. */
function FilterBar(): ReactNode {
  const question = usePast((state) => state.answered?.question);
  return (
    question && (
      <section className="timeline-filter" aria-label="Filter">
        <Funnel size={12} />
        <code className="truncate">{question}</code>
        <IconButton icon={X} label="Clear the filter" onClick={clearAnswers} />
      </section>
    )
  );
}

function ProposalBar(): ReactNode {
  const proposal = useWorld((state) => (state.isReviewing ? state.proposal : undefined));
  if (!proposal) return null;
  return (
    <section className="timeline-proposal" aria-label="Proposed turn">
      <strong>Pending</strong>
      <Scroller label="What would change" className="timeline-pending">
        <ChangeList label="Pending facts" changes={proposal.pending} />
      </Scroller>
      <Button icon={Undo2} onClick={denyTurn}>
        Deny
      </Button>
      <Button icon={Check} variant="primary" onClick={acceptTurn}>
        Accept
      </Button>
    </section>
  );
}
