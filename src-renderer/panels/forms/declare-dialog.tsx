import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FormsModel, WordKind } from '../../../src-main/engine/tools/language/forms/forms-model';
import { Dialog, showDialog } from '../../shell/ui/dialog';
import { Select, TextInput } from '../../shell/ui/inputs';
import { Button, IconButton } from '../../shell/ui/kit';
import { revealPlace } from '../../shell/workspace/edits';
import { ask } from '../language/client';
import { AddSelect, Line } from './parts';
import { type Outcome, rewrite, useForms } from './store';

export const WORDS: Record<WordKind, { noun: string; example: string }> = {
  type: { noun: 'type', example: 'baker' },
  predicate: { noun: 'predicate', example: 'works-at' },
  function: { noun: 'number', example: 'money' },
  action: { noun: 'action', example: 'bake' },
};

/** Asks for a name and its types, and declares it in the finest level. A new action is then shown in the editor. */
export async function askToDeclare(kind: WordKind, model: FormsModel): Promise<void> {
  const types = model.types.map(({ name }) => name);
  const isMade = await showDialog<boolean>((close) => <DeclareDialog {...{ kind, types, close }} />);
  if (!isMade || kind !== 'action') return;
  const known = new Set(model.actions.map(({ name }) => name));
  const place = useForms.getState().model?.actions.find(({ name }) => !known.has(name))?.place;
  if (place) await revealPlace(place);
}

function DeclareDialog({
  kind,
  types,
  close,
}: {
  kind: WordKind;
  types: string[];
  close(isMade?: boolean): void;
}): ReactNode {
  const { noun, example } = WORDS[kind];
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState<string[]>([]);
  const [refusal, setRefusal] = useState<Outcome>();
  const [isBusy, setBusy] = useState(false);
  const submit = async (): Promise<void> => {
    setBusy(true);
    const outcome = await rewrite(() => ask('declare', { kind, name, types: chosen }));
    setBusy(false);
    setRefusal(outcome);
    if (!outcome) close(true);
  };
  const actions = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={isBusy || name.trim() === ''}>
        Add
      </Button>
    </>
  );
  return (
    <Dialog title={`New ${noun}`} onClose={() => close()} onSubmit={submit} actions={actions}>
      <TextInput label="Name" placeholder={`Its name, as ${example}`} value={name} onChange={setName} data-autofocus />
      {kind === 'type' ? (
        <Line lead="A kind of">
          <Select
            label="A kind of"
            value={chosen[0] ?? ''}
            options={[{ value: '', label: 'nothing else' }, ...types.map((value) => ({ value, label: value }))]}
            onChange={(parent) => setChosen(parent ? [parent] : [])}
          />
        </Line>
      ) : (
        <Line lead="About">
          {[...chosen.entries()].map(([index, type]) => (
            <span key={index} className="forms-chip mono">
              {type}
              <IconButton icon={X} label={`Remove ${type}`} onClick={() => setChosen(chosen.toSpliced(index, 1))} />
            </span>
          ))}
          <AddSelect
            label="Add a parameter"
            names={[...types, 'object']}
            onPick={(type) => setChosen([...chosen, type])}
          />
        </Line>
      )}
      {refusal && (
        <p className="ui-fault" role="alert">
          {refusal}
        </p>
      )}
    </Dialog>
  );
}
