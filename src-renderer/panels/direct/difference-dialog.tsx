import './difference.css';
import type { ReactNode } from 'react';
import type { BranchDifference, Deeds } from '../../../src-main/engine/studio/sites/views';
import { worldTimeText } from '../../run/clock';
import { outsideChangeText } from '../../run/outside-change';
import { counted, numberText } from '../../run/wording';
import { Modal } from '../../shell/ui/dialog';
import { Button, LevelBadge } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';

const MOST_FACTS = 300;

interface Props {
  names: [string, string];
  difference: BranchDifference;
  close(): void;
}

/** A row of the table, with a cell for each branch. */
interface Row {
  head: ReactNode;
  key: string;
  cells: ReactNode[];
}

export function DifferenceDialog({ names, difference, close }: Props): ReactNode {
  const { partAt, moments, momentCount, time, level, facts, counters } = difference;
  const when = worldTimeText(time);
  const counterRows = counters.map(({ name, counts }) => ({
    key: name,
    head: name,
    cells: counts.map((count) => {
      const text = count === null ? 'unknown' : numberText(count);
      return counts[0] === counts[1] ? text : <strong key={text}>{text}</strong>;
    }),
  }));
  const factRows = facts.slice(0, MOST_FACTS).map((fact) => ({
    key: fact.text,
    head: <code>{fact.text}</code>,
    cells:
      fact.kind === 'number'
        ? [fact.from, fact.to].map(numberText)
        : [fact.kind === 'removed', fact.kind === 'added'].map(String),
  }));
  const turnRows = moments.map(({ time: at, sides: [one, other] }) => ({
    key: String(at),
    head: worldTimeText(at),
    cells: [one, other].map((deeds) => deedsCell(deeds, one.level !== other.level)),
  }));
  return (
    <Modal label="Two branches compared" className="difference" onClose={close}>
      <header>
        <h2>
          {partAt
            ? `They part at ${worldTimeText(partAt.time)}, after ${counted(partAt.sharedTurns, 'shared turn')}`
            : `They are the same for as long as both have run, up to ${when}`}
        </h2>
        <Button data-autofocus onClick={() => close()}>
          Close
        </Button>
      </header>
      <Scroller label="Differences" className="difference-body selectable">
        <table>
          <thead>
            <tr>
              <td />
              <th>{names[0]}</th>
              <th>{names[1]}</th>
            </tr>
          </thead>
          {counters.length > 0 && (
            <Section title={`Counters up to ${when}`} rows={counterRows} total={counters.length} />
          )}
          <Section title={`Facts that differ at ${when}, at level ${level}`} rows={factRows} total={facts.length} />
          <Section title="What only one of them did" rows={turnRows} total={momentCount} />
        </table>
      </Scroller>
    </Modal>
  );
}

function Section({ title, rows, total }: { title: string; rows: Row[]; total: number }): ReactNode {
  const remark = total === 0 ? 'None' : total > rows.length && `and ${total - rows.length} more`;
  return (
    <tbody aria-label={title}>
      <tr>
        <th colSpan={3} scope="rowgroup">
          {title}
        </th>
      </tr>
      {rows.map(({ key, head, cells }) => (
        <tr key={key}>
          <th scope="row">{head}</th>
          <td>{cells[0]}</td>
          <td>{cells[1]}</td>
        </tr>
      ))}
      {remark && (
        <tr>
          <td colSpan={3} className="muted">
            {remark}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function deedsCell({ level, actions, changes }: Deeds, showsLevel: boolean): ReactNode {
  return (
    <>
      {changes.length > 0 && <p className="difference-change">{changes.map(outsideChangeText).join('; ')}</p>}
      {showsLevel && level !== undefined && <LevelBadge level={level} />}
      {actions.map(({ text, sentence, start }) => (
        <p key={`${start} ${text}`}>{sentence ?? <code>{text}</code>}</p>
      ))}
    </>
  );
}
