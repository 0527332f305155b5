import { Goal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAnswer } from '../../run/answer';
import { worldTimeText } from '../../run/clock';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { call } from '../../shell/bridge/call';
import { EmptyState } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { revealPlace } from '../../shell/workspace/edits';

const MOST_LISTED = 2000;

/** Lists the goals that agents found out of reach. A row selects its agent and shows the goal in alibi.json. */
export function GoalsPage({ visible }: { visible: boolean }): ReactNode {
  const revision = useWorld((state) => state.status?.revision);
  const selectObject = useWorld((state) => state.selectObject);
  const answer = useAnswer(visible ? `${revision}` : undefined, () =>
    call('world.goalsFailedMost', { limit: MOST_LISTED }),
  );
  if (!answer) return null;
  if (answer.total === 0) {
    return (
      <EmptyState icon={Goal} title="No goal has failed">
        When an agent finds one of its <code>goals</code> out of reach, it appears here with the reason.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="past-row muted">
        <span className="truncate">
          {counted(answer.total, 'failed goal')}
          {answer.total > 1 && ', the most frequent first'}
          {answer.total > MOST_LISTED && `; ${MOST_LISTED.toLocaleString('en')} are listed`}. Click a row to see its
          goal in alibi.json.
        </span>
      </div>
      <RowList
        label="Failed goals"
        rows={answer.failed}
        keyOf={({ agent, index }) => `${agent} ${index}`}
        onActivate={({ agent, place }) => {
          selectObject(agent);
          if (place) void revealPlace(place);
        }}
        rowProps={({ goal, reason, times, first, last }) => ({
          title: `${goal}\n${reason}\n${counted(times, 'time')}, first at ${worldTimeText(first)} and last at ${worldTimeText(last)}`,
        })}
        render={({ agent, goal, reason, times }) => (
          <>
            <span className="past-when">{times.toLocaleString('en')}×</span>
            <span>{agent}</span>
            <span className="past-goal truncate mono">{goal}</span>
            <span className="past-reason truncate muted">{reason}</span>
          </>
        )}
      />
    </>
  );
}
