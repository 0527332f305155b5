import { CheckCheck, Eye, Hand, Info, LogIn, LogOut, type LucideIcon, Minus, UserRound } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Result } from '../../../src-main/contract/contract';
import type { AccountCell, AccountRow } from '../../../src-main/engine/studio/sites/accounts';
import { stretchText, worldTimeText } from '../../run/clock';
import { useWorld } from '../../run/store';
import type { Attempts } from '../../shell/ui/attempt';
import { Select } from '../../shell/ui/inputs';
import { Banner, Button, EmptyState, Spacer } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { chooseRow, questionAgents, type RowFilter, useAccounts } from './accounts-store';

type Answer = Result<'world.accounts'>;

const KINDS: Record<AccountCell['kind'], { icon: LucideIcon; label: string }> = {
  did: { icon: Hand, label: 'Did it' },
  saw: { icon: Eye, label: 'Saw it' },
  came: { icon: LogIn, label: 'Came into sight' },
  went: { icon: LogOut, label: 'Went out of sight' },
  met: { icon: UserRound, label: 'In sight' },
  untold: { icon: Minus, label: 'Not known' },
};

const isShared = ({ cells }: AccountRow): boolean =>
  cells.length > 1 && cells.every((cell) => cell && cell.kind !== 'untold');

const FILTERS: Record<RowFilter, { label: string; keeps(row: AccountRow): boolean; needsTwo?: boolean }> = {
  all: { label: 'Everything', keeps: () => true },
  deeds: { label: 'Only deeds', keeps: ({ action }) => action?.isMove === false },
  both: { label: 'Seen by both', keeps: (row) => row.action !== undefined && isShared(row), needsTwo: true },
  one: { label: 'Seen by one', keeps: (row) => row.action !== undefined && !isShared(row), needsTwo: true },
};

/** Leaves out the day where the whole answer lies within one. */
function shortTime(time: number, { from, to }: Answer): string {
  const dayOf = (each: number): string => /^day \d+, /.exec(worldTimeText(each))?.[0] ?? '';
  return worldTimeText(time).slice(dayOf(from) === dayOf(to) ? dayOf(time).length : 0);
}

/** One column for each witness, with a row for each thing that any of them saw. */
export function AccountsTable({ answer, attempt }: { answer: Answer; attempt: Attempts['attempt'] }): ReactNode {
  const { agents, from, to, total, forgottenUntil, sight } = answer;
  const filters = Object.entries(FILTERS).filter(([, { needsTwo }]) => agents.length > 1 || !needsTwo);
  const filter = useAccounts((state) => (filters.some(([name]) => name === state.filter) ? state.filter : 'all'));
  const chosen = useAccounts((state) => state.chosen?.row);
  const rows = useMemo(() => answer.rows.filter(FILTERS[filter].keeps), [answer, filter]);
  const shared = useMemo(() => answer.rows.filter((row) => row.action && isShared(row)).length, [answer]);
  const turnId = useWorld((state) => state.selectedTurnId);
  const selectedAgent = useWorld((state) => state.selectedObject);
  const followKey = useWorld(({ time }) => {
    if (chosen && (!chosen.action || chosen.action.turnId === turnId || turnId === undefined)) return chosen.key;
    if (turnId === undefined) return undefined;
    return (rows.find(({ action }) => action?.turnId === turnId) ?? rows.findLast((row) => row.time < time))?.key;
  });
  const timeWidth = `${shortTime(to, answer).length + 1}ch`;
  return (
    <>
      <div className="past-row past-summary accounts-summary" role="status">
        <span className="muted truncate">
          {stretchText(from, to)}
          {agents.length > 1 && `; both saw ${shared.toLocaleString('en')} of the actions`}
          {total > answer.rows.length && `; the latest ${answer.rows.length.toLocaleString('en')} rows are shown`}
        </span>
        <span
          className="muted accounts-help"
          title={`One agent sees another while\n${sight}\nSet "witnesses" in alibi.json to change this.`}
        >
          <Info size={13} role="img" aria-label={`One agent sees another while ${sight}`} />
        </span>
        <Spacer />
        <Select<string>
          label="Rows to show"
          value={filter}
          options={filters.map(([value, { label }]) => ({ value, label }))}
          onChange={(value) => useAccounts.setState({ filter: value as RowFilter })}
        />
      </div>
      {forgottenUntil !== undefined && (
        <Banner tone="info">
          The time up to {worldTimeText(forgottenUntil)} lies beyond the horizon, and is forgotten.
        </Banner>
      )}
      <div className="accounts-head">
        <span style={{ width: timeWidth }} />
        {agents.map((agent) => (
          <strong key={agent} className="accounts-cell truncate">
            {agent}
          </strong>
        ))}
        {agents.length > 1 && <span className="accounts-mark" />}
      </div>
      {rows.length === 0 ? (
        <EmptyState title="Nothing to tell">
          {answer.rows.length > 0
            ? 'Choose other rows to show.'
            : 'Nobody was seen in that time, and nothing was done.'}
        </EmptyState>
      ) : (
        <RowList
          label={`What ${agents.join(' and ')} saw`}
          rows={rows}
          keyOf={({ key }) => key}
          followKey={followKey}
          onActivate={(row) => attempt(chooseRow(row))}
          rowProps={(row) => ({ className: `ui-row ${isShared(row) ? 'accounts-shared' : ''}` })}
          render={(row) => (
            <>
              <span className="past-when accounts-time" style={{ width: timeWidth }}>
                {shortTime(row.time, answer)}
              </span>
              {row.cells.map((cell, column) => (
                <Cell key={agents[column]} row={row} cell={cell} answer={answer} selectedAgent={selectedAgent} />
              ))}
              {agents.length > 1 && (
                <span className="accounts-mark" title={isShared(row) ? 'Seen by both' : undefined}>
                  {isShared(row) && <CheckCheck size={13} role="img" aria-label="Seen by both" />}
                </span>
              )}
            </>
          )}
        />
      )}
      <Witnesses attempt={attempt} />
    </>
  );
}

function Cell(props: { row: AccountRow; cell: AccountCell | null; answer: Answer; selectedAgent?: string }): ReactNode {
  const { row, cell, answer, selectedAgent } = props;
  if (!cell) return <span className="accounts-cell" />;
  const { action } = row;
  const { icon: Icon, label } = KINDS[cell.kind];
  const until = `until ${shortTime(cell.until ?? cell.time, answer)}${cell.place ? ` (${cell.place})` : ''}`;
  const words = action ? (action.sentence ?? action.text) : cell.agent ? `${cell.agent} in sight` : 'Nothing is known';
  const isLate = action && cell.time > action.time;
  const note = action ? (isLate ? `seen from ${shortTime(cell.time, answer)}` : '') : until;
  const title = [`${label}: ${words} ${note}`, action?.sentence && action.text, cell.place && `Place: ${cell.place}`];
  return (
    <span
      className="accounts-cell"
      data-kind={cell.kind}
      data-selected={cell.agent !== undefined && cell.agent === selectedAgent}
      title={title.filter(Boolean).join('\n')}
    >
      <Icon size={13} role="img" aria-label={label} />
      <span className="truncate">
        <span className={action && !action.sentence ? 'mono' : undefined}>{words}</span>
        {note && <span className="past-when"> {note}</span>}
      </span>
    </span>
  );
}

/** Names all who saw the chosen row's action. Each can be questioned beside the first witness. */
function Witnesses({ attempt }: Pick<Attempts, 'attempt'>): ReactNode {
  const chosen = useAccounts((state) => state.chosen);
  const first = useAccounts((state) => state.first);
  const action = chosen?.row.action;
  if (!action || !chosen.witnesses) return null;
  const question = (agent: string): void => {
    useAccounts.setState({ second: agent });
    void attempt(questionAgents());
  };
  return (
    <fieldset className="past-row accounts-witnesses" aria-label="Witnesses of the action">
      <span className="muted">
        “{action.sentence ?? action.text}” was seen by{chosen.witnesses.length === 0 && ' nobody else'}
      </span>
      {chosen.witnesses.map(({ agent }) => (
        <Button key={agent} title={`Question ${agent}`} disabled={agent === first} onClick={() => question(agent)}>
          {agent}
        </Button>
      ))}
    </fieldset>
  );
}
