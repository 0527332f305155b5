import type { ReactNode } from 'react';
import { call } from '../../shell/bridge/call';
import { EmptyState } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { revealPlace } from '../../shell/workspace/edits';
import { useAnswerAtMoment } from './moment';
import { Tally } from './tally';

export function ActionList({ search }: { search: string }): ReactNode {
  const actions = useAnswerAtMoment(search, (moment) => call('world.actionsAt', { moment, search }));
  if (!actions) return null;
  const { applicable, declared, level, total } = actions;
  if (total === 0) {
    return (
      <EmptyState title={search ? 'No such action can run' : 'No action can run'}>
        Choose “Why not?” to see what an action lacks.
      </EmptyState>
    );
  }
  return (
    <>
      <RowList
        label="Applicable actions"
        rows={applicable}
        keyOf={(action) => action.text}
        onActivate={(action) => {
          const place = declared.find(({ name }) => name === action.call.name)?.place;
          if (place) void revealPlace(place, { focus: false });
        }}
        rowProps={({ sentence, text }) => ({ title: sentence ?? text })}
        render={({ agent, text }) => (
          <>
            <code className="facts-text truncate">{text}</code>
            <span className="facts-kind">{agent}</span>
          </>
        )}
      />
      <Tally level={level} shown={applicable.length} total={total} noun="applicable action" />
    </>
  );
}
