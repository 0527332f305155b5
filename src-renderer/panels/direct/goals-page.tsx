import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import type { ControlStatus } from '../../../src-main/engine/studio/sites/control-status';
import { giveGoal, withdrawGoal } from '../../run/control';
import { useAttempts } from '../../shell/ui/attempt';
import { Checkbox, TextInput } from '../../shell/ui/inputs';
import { Button, EmptyState, IconButton, Spacer } from '../../shell/ui/kit';
import { AgentSelect, usePresentAgents } from './agent-select';

/** Gives agents goals while the world runs, and lists those that have not ended. */
export function GoalsPage({ world, control }: { world: WorldView; control: ControlStatus }): ReactNode {
  const { goals, goalCount } = control;
  const agents = usePresentAgents(world);
  const [chosen, setChosen] = useState('');
  const [text, setText] = useState('');
  const [keep, setKeep] = useState(false);
  const { attempt, refusal } = useAttempts();
  const agent = agents.includes(chosen) ? chosen : '';
  return (
    <div className="direct-page">
      <form
        className="direct-row"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(giveGoal(agent, text, keep)).then((isGiven) => isGiven && setText(''));
        }}
      >
        <AgentSelect
          label="Agent to give a goal"
          nobody="Choose an agent"
          agents={agents}
          value={agent}
          onChange={setChosen}
        />
        <TextInput
          label="Goal"
          className="mono"
          placeholder="(a condition about ?self)"
          data-autofocus
          value={text}
          onChange={setText}
        />
        <Checkbox label="Keep true" title="The goal stays once it is reached" checked={keep} onChange={setKeep} />
        <Button type="submit" icon={Plus} disabled={!agent || !text.trim()}>
          Give
        </Button>
      </form>
      {refusal}
      {goals.length === 0 ? (
        <EmptyState title="No agent has a goal of yours">
          A goal that you give comes before those of the project. The world stops on the turn that reaches it.
        </EmptyState>
      ) : (
        <ul className="direct-list" aria-label="Given goals">
          {goals.map((each) => (
            <li key={`${each.agent} ${each.goal}`}>
              {each.agent}
              <code className="truncate selectable" title={each.goal}>
                {each.goal}
              </code>
              <Spacer />
              <small className={each.holds ? 'direct-true' : 'muted'}>
                {each.holds ? 'reached, and kept true' : 'not reached yet'}
              </small>
              <IconButton
                icon={X}
                label={`Withdraw ${each.goal} from ${each.agent}`}
                onClick={() => attempt(withdrawGoal(each.agent, each.goal))}
              />
            </li>
          ))}
        </ul>
      )}
      {goalCount > goals.length && (
        <p className="direct-note">{(goalCount - goals.length).toLocaleString('en')} more</p>
      )}
    </div>
  );
}
