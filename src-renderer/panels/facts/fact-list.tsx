import type { ReactNode } from 'react';
import { useWorld } from '../../run/store';
import { numberText } from '../../run/wording';
import { call } from '../../shell/bridge/call';
import { EmptyState } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { useAnswerAtMoment } from './moment';
import { type Row, remarkOn, withPending } from './rows';
import { Tally } from './tally';

export function FactList({ search }: { search: string }): ReactNode {
  const facts = useAnswerAtMoment(search, (moment) => call('world.factsAt', { moment, search }));
  const pending = useWorld((state) => state.proposal?.pending);
  const selected = useWorld((state) => state.selectedObject);
  const selectObject = useWorld((state) => state.selectObject);
  if (!facts) return null;
  const rows = withPending(facts.rows, pending ?? [], search);
  if (rows.length === 0)
    return (
      <EmptyState title="No such fact holds">Search for a predicate or an object, or clear the search.</EmptyState>
    );
  return (
    <>
      <RowList
        label="Facts"
        rows={rows}
        keyOf={(row) => row.text}
        onActivate={(row) => selectObject(row.terms?.at(0))}
        rowProps={(row) => ({ title: row.text })}
        render={(row) => <Fact row={row} isChosen={selected !== undefined && Boolean(row.terms?.includes(selected))} />}
      />
      <Tally level={facts.level} shown={facts.rows.length} total={facts.total} noun="fact" />
    </>
  );
}

function Fact({ row, isChosen }: { row: Row; isChosen: boolean }): ReactNode {
  const { text, value, pending } = row;
  return (
    <>
      <code className="facts-text truncate" data-chosen={isChosen}>
        {text}
      </code>
      {value !== undefined && <code className="facts-value">{numberText(value)}</code>}
      <span className="facts-kind" data-pending={pending?.kind}>
        {remarkOn(row)}
      </span>
    </>
  );
}
