import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, Spacer } from '../../shell/ui/kit';
import { TimeField } from '../forms/fields';
import { Line, type Model, NameSelect, OrderButtons } from '../forms/parts';
import { PddlField } from '../forms/pddl-field';
import { change } from '../forms/store';
import { NOTHING } from '../forms/values';

/** Beyond this many agents, the menu offers only their types. */
const MOST_LISTED_AGENTS = 50;

interface RoutineFormProps {
  model: Model;
  index: number;
  /** The indices of the routines above and below it on show. */
  up: number | undefined;
  down: number | undefined;
  isNew: boolean;
  onMove(to: number): void;
  onRemove(): void;
  onAssign(agents: string): void;
}

export function RoutineForm({
  model,
  index,
  up,
  down,
  isNew,
  onMove,
  onRemove,
  onAssign,
}: RoutineFormProps): ReactNode {
  const { agents, goal, from, to, when } = model.settings.goals[index];
  const path = ['goals', index];
  const names = [
    ...model.agentKinds.map(({ name }) => name),
    ...(model.agents.length > MOST_LISTED_AGENTS ? [] : model.agents),
  ];
  const assign = async (value: string): Promise<void> => {
    if (await change({ path: [...path, 'agents'], value })) onAssign(value);
  };
  return (
    <fieldset className="forms-card schedule-form" aria-label="Selected routine">
      <Line lead="Goal">
        <PddlField
          label="Goal"
          path={[...path, 'goal']}
          value={goal}
          placeholder="What ?self brings about and keeps true. Type ( for suggestions."
          isRequired
          autoFocus={isNew && goal === NOTHING}
        />
      </Line>
      <Line lead="From">
        <TimeField label="From" path={[...path, 'from']} value={from} placeholder="00:00" />
        <span className="muted">to</span>
        <TimeField label="To" path={[...path, 'to']} value={to} placeholder="24:00" />
        <span className="muted">for</span>
        <NameSelect label="For" value={agents} names={names} onChange={assign} />
        <Spacer />
        <OrderButtons what="the routine" {...{ up, down, onMove }} />
        <IconButton icon={Trash2} label="Remove the routine" onClick={onRemove} />
      </Line>
      <Line lead="Only when">
        <PddlField label="Only when" path={[...path, 'when']} value={when} placeholder="always" />
      </Line>
    </fieldset>
  );
}
