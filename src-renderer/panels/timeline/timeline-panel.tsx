import './timeline.css';
import { ChartNoAxesGantt, Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { FilterBar } from '../../kinds/planning/timeline/filter-bar';
import { ChangeList } from '../../run/change-list';
import { NoWorld } from '../../run/no-world';
import { acceptTurn, denyTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { Button } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';
import { TimelineToolbar } from './timeline-toolbar';
import { Tracks } from './tracks';

export default function TimelinePanel({ visible }: PanelProps): ReactNode {
  const world = useWorld((state) => state.world);
  if (!world) return <NoWorld icon={ChartNoAxesGantt} />;
  if (!visible) return null;
  return (
    <div className="timeline-panel">
      <TimelineToolbar world={world} />
      <Tracks world={world} />
      <FilterBar />
      <ProposalBar />
    </div>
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
