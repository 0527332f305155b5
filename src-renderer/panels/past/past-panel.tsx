import { GoalsPage } from './goals-page';
import './past.css';
import { History, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { Button, Spacer, Spinner, Toolbar } from '../../shell/ui/kit';
import { Segments } from '../../shell/ui/segments';
import { AccountsPage } from './accounts-page';
import { AskPage } from './ask-page';
import { FollowPage } from './follow-page';
import { stopRefining, usePast } from './store';

export default function PastPanel({ visible }: PanelProps): ReactNode {
  const world = useWorld((state) => state.world);
  const page = usePast((state) => state.page);
  const progress = usePast((state) => state.progress);
  if (!world) return <NoWorld icon={History} />;
  return (
    <>
      <Toolbar label="The past">
        <Segments
          label="How to look at the past"
          value={page}
          onChange={(next) => usePast.setState({ page: next })}
          options={[
            { value: 'ask', label: 'Ask a question' },
            { value: 'follow', label: 'Follow an agent' },
            { value: 'witnesses', label: 'Witnesses' },
            { value: 'goals', label: 'Failed goals' },
          ]}
        />
        <Spacer />
        {progress && (
          <>
            <Spinner />
            <span className="past-progress truncate muted">{progress.label}</span>
            <Button icon={Square} onClick={stopRefining}>
              Stop
            </Button>
          </>
        )}
      </Toolbar>
      {page === 'ask' && <AskPage world={world} />}
      {page === 'follow' && <FollowPage world={world} visible={visible} />}
      {page === 'witnesses' && <AccountsPage world={world} />}
      {page === 'goals' && <GoalsPage visible={visible} />}
    </>
  );
}
