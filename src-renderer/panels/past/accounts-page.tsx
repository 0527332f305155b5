import './accounts.css';
import { Eye } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { useWorld } from '../../run/store';
import { useAttempts } from '../../shell/ui/attempt';
import { Select } from '../../shell/ui/inputs';
import { Button, EmptyState } from '../../shell/ui/kit';
import { questionAgents, useAccounts } from './accounts-store';
import { AccountsTable } from './accounts-table';
import { TimeInput } from './time-input';

/** Questions one agent, or two side by side. Until there is an answer, the first is the selection that panels share. */
export function AccountsPage({ world }: { world: WorldView }): ReactNode {
  const agents = world.levels[world.levels.length - 1].agents;
  const { first, second, from, until, answer } = useAccounts();
  const selected = useWorld(({ selectedObject }) => agents.find((name) => name === selectedObject));
  const selectObject = useWorld((state) => state.selectObject);
  const { attempt, refusal, isBusy } = useAttempts();
  useEffect(() => {
    if (selected && !useAccounts.getState().answer) useAccounts.setState({ first: selected });
  }, [selected]);
  // Another site or an edited project may not have the agents that were chosen.
  useEffect(() => {
    const kept = (name: string): string => (agents.includes(name) ? name : '');
    useAccounts.setState((state) => ({ first: kept(state.first), second: kept(state.second) }));
  }, [agents]);

  const options = agents.map((value) => ({ value, label: value }));
  return (
    <>
      <form
        className="past-row accounts-form"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(questionAgents());
        }}
      >
        <Select
          label="Witness"
          data-autofocus
          value={first}
          options={[{ value: '', label: 'Choose an agent' }, ...options]}
          onChange={(name) => {
            useAccounts.setState({ first: name });
            selectObject(name || undefined);
          }}
        />
        <Select
          label="Second witness"
          value={second}
          options={[{ value: '', label: 'and nobody else' }, ...options.filter(({ value }) => value !== first)]}
          onChange={(name) => useAccounts.setState({ second: name })}
        />
        <TimeInput
          label="From"
          placeholder="from…"
          value={from}
          onChange={(text) => useAccounts.setState({ from: text })}
        />
        <TimeInput
          label="Until"
          placeholder="until…"
          value={until}
          onChange={(text) => useAccounts.setState({ until: text })}
        />
        <Button type="submit" variant="primary" disabled={!first || isBusy}>
          Question
        </Button>
      </form>
      {refusal}
      {answer && <AccountsTable answer={answer} attempt={attempt} />}
      {!answer && !refusal && (
        <EmptyState icon={Eye} title="Ask what an agent saw">
          Choose a second one to lay both accounts side by side.
        </EmptyState>
      )}
    </>
  );
}
