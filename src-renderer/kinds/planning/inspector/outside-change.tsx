import type { ReactNode } from 'react';
import type { OutsideChange } from '../../../../src-main/engine/regions/planning/site/views';
import { worldTimeText } from '../../../run/clock';
import { iconOfChange, outsideChangeText } from '../../../run/outside-change';
import { Prose } from './step';

const EXPLANATIONS: Record<OutsideChange['kind'], string> = {
  set: 'Set from outside. Every finer level replays it at this point.',
  reveal: 'Every alibi must agree with this.',
  spawn: 'Spawned from its pool.',
  retire: 'Retired, with every fact about it that can change.',
  rule: 'A rule of alibi.json fired.',
  fade: 'The lifetime that alibi.json gives it ran out.',
  jump: 'A state was set, with no story of how.',
  action: 'Done between two turns, by the player or by the game.',
  reaction: 'A rule of alibi.json that the action before it set off.',
  supply: 'These supplied facts differ from those before.',
};

function explanationOf({ kind, type, since }: OutsideChange): string {
  if (since !== undefined) return `It set out on the crowd map at ${worldTimeText(since)}, and has now arrived.`;
  return type ? 'Created while the world ran.' : EXPLANATIONS[kind];
}

export function OutsideChangeStory({ change }: { change: OutsideChange }): ReactNode {
  const Icon = iconOfChange(change);
  return (
    <p className="alibi-change selectable">
      <Icon size={16} />
      <span>
        <strong>
          <Prose text={outsideChangeText(change)} />
        </strong>
        <span className="muted">{explanationOf(change)}</span>
      </span>
    </p>
  );
}
