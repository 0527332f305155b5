import './change-list.css';
import type { ReactNode } from 'react';
import type { StateChange } from '../../src-main/engine/regions/planning/site/views';
import { changeText } from './wording';

const MOST_SHOWN = 200;

export function ChangeList({ label, changes }: { label: string; changes: readonly StateChange[] }): ReactNode {
  return (
    <ul className="change-list selectable" aria-label={label}>
      {changes.slice(0, MOST_SHOWN).map((change) => (
        <li key={change.text} className="mono" data-kind={change.kind}>
          {changeText(change)}
        </li>
      ))}
      {changes.length > MOST_SHOWN && <li>and {changes.length - MOST_SHOWN} more</li>}
      {changes.length === 0 && <li>Nothing changes</li>}
    </ul>
  );
}
