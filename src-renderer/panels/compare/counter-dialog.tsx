import { type ReactNode, useState } from 'react';
import type { Result } from '../../../src-main/contract/contract';
import { call } from '../../shell/bridge/call';
import { useAttempts } from '../../shell/ui/attempt';
import { Dialog, showDialog } from '../../shell/ui/dialog';
import { Field, Select, TextInput } from '../../shell/ui/inputs';
import { Button } from '../../shell/ui/kit';
import { setSetting } from '../../shell/workspace/edits';

type Countable = Result<'world.repertoire'>['countable'];

const KINDS: { value: keyof Countable; label: string }[] = [
  { value: 'action', label: 'Each time an action runs' },
  { value: 'fact', label: 'Each time a fact becomes true' },
  { value: 'number', label: 'The rises of a number' },
];
const WIDE = { width: 260 };

export async function addCounter(): Promise<void> {
  const [{ countable }, counters] = await Promise.all([call('world.repertoire'), call('world.counters')]);
  await showDialog((close) => <CounterDialog countable={countable} taken={Object.keys(counters)} close={close} />);
}

function CounterDialog({
  countable,
  taken,
  close,
}: {
  countable: Countable;
  taken: string[];
  close(): void;
}): ReactNode {
  const kinds = KINDS.filter(({ value }) => countable[value].length > 0);
  const [kind, setKind] = useState(kinds.at(0)?.value ?? 'action');
  const [chosen, setChosen] = useState('');
  const [typed, setTyped] = useState('');
  const { attempt, refusal } = useAttempts();
  const subject = countable[kind].includes(chosen) ? chosen : countable[kind].at(0);
  const name = typed.trim() || subject || '';
  const add = async (): Promise<void> => {
    if (taken.includes(name)) throw new Error(`there is a counter "${name}" already`);
    await setSetting(['counters', name], { [kind]: subject });
    close();
  };
  const actions = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={subject === undefined}>
        Add
      </Button>
    </>
  );
  return (
    <Dialog title="Add a counter" onClose={() => close()} onSubmit={() => attempt(add())} actions={actions}>
      <Field label="Count">
        <Select<keyof Countable>
          label="What to count"
          style={WIDE}
          data-autofocus
          value={kind}
          options={kinds}
          onChange={setKind}
        />
      </Field>
      <Field label="Which">
        <Select<string>
          label="Which"
          style={WIDE}
          value={subject ?? ''}
          options={countable[kind].map((value) => ({ value, label: value }))}
          onChange={setChosen}
        />
      </Field>
      <Field label="Name">
        <TextInput label="Name" style={WIDE} placeholder={subject} value={typed} onChange={setTyped} />
      </Field>
      {refusal}
    </Dialog>
  );
}
