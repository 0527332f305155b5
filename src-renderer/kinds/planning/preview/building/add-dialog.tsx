import { type ReactNode, useId, useState } from 'react';
import type { GroundPoint } from '../../../../../src-main/engine/scene/scene';
import type { BuildChoices } from '../../../../../src-main/engine/tools/language/start/start-edits';
import type { BuildRole } from '../../../../../src-main/engine/tools/language/start/start-state';
import { ask } from '../../../../panels/language/client';
import { selectWithCard } from '../../../../run/card';
import { useWorld } from '../../../../run/store';
import { Dialog, showDialog } from '../../../../shell/ui/dialog';
import { Field, Select, TextInput } from '../../../../shell/ui/inputs';
import { Button } from '../../../../shell/ui/kit';
import { toast } from '../../../../shell/ui/toast';
import { asSentence } from '../../../../shell/ui/wording';
import { freeSpot, inSiteCoordinates } from '../model/site-spots';
import { currentScene } from '../model/store';
import { asName, editStart, placeNames } from './start-edits';

export interface Addition {
  role: BuildRole;
  /** Where the pointer was, in the picture's coordinates. */
  at?: GroundPoint;
  place?: string;
  /** The object to copy. */
  like?: string;
}

const NOUNS = { place: 'a place', agent: 'an agent', thing: 'a thing' };
const LACKS = {
  place:
    'The domain has no type of place yet. Declare one in Vocabulary, with a predicate that puts an agent at a place and one that joins two places.',
  agent: 'No type acts yet. Declare one in Vocabulary, and make it a type of agent in Rules.',
  thing: 'The domain has no type of thing yet. Declare one in Vocabulary, with a predicate that puts it at a place.',
};

/** The type that was last added in each role, which is offered first the next time. */
const lastTypes: Partial<Record<BuildRole, string>> = {};

/** Asks for the name and the type of a new object, adds it to the problem, and selects it. */
export async function askToAdd(addition: Addition): Promise<void> {
  const choices = await ask('buildChoices', { site: useWorld.getState().site });
  if ('refusal' in choices) toast(asSentence(choices.refusal), { tone: 'warning' });
  else if (choices[addition.role].length === 0) toast(LACKS[addition.role], { tone: 'warning' });
  else await showDialog((close) => <AddDialog addition={addition} choices={choices} close={() => close()} />);
}

interface AddDialogProps {
  addition: Addition;
  choices: BuildChoices;
  close(): void;
}

function AddDialog({ addition: { role, at, like, ...addition }, choices, close }: AddDialogProps): ReactNode {
  const types = choices[role];
  const wanted = currentScene()?.objects.find(({ name }) => name === like)?.kind ?? lastTypes[role];
  const [chosen, setChosen] = useState(types.find(({ type }) => type === wanted) ?? types[0]);
  const [places] = useState(() => (role === 'place' ? [] : placeNames()));
  const [name, setName] = useState('');
  const [place, setPlace] = useState(addition.place ?? places.at(0) ?? '');
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const listId = useId();

  async function submit(): Promise<void> {
    const scene = currentScene();
    if (isBusy || !scene) return;
    setBusy(true);
    const [{ type, freeName }, start] = [chosen, places.length > 0 ? asName(place) || undefined : undefined];
    const spot = places.length === 0 ? inSiteCoordinates(scene, at ?? freeSpot(scene, like)) : undefined;
    const added = asName(name) || freeName;
    const refusal = await editStart({ kind: 'add', role, name: added, type, at: spot, place: start, like });
    setFault(refusal);
    setBusy(false);
    if (refusal) return;
    lastTypes[role] = type;
    selectWithCard(added);
    close();
  }

  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={isBusy}>
        Add
      </Button>
    </>
  );
  return (
    <Dialog
      title={like ? `Add a copy of ${like}` : `Add ${NOUNS[role]}`}
      onClose={close}
      onSubmit={submit}
      actions={actions}
    >
      <div className="build-fields">
        <Field label="Name">
          <TextInput label="Name" placeholder={chosen.freeName} value={name} onChange={setName} data-autofocus />
        </Field>
        <Field label="Type">
          <Select
            label="Type"
            value={chosen.type}
            options={types.map(({ type }) => ({ value: type, label: type }))}
            onChange={(next) => setChosen(types.find(({ type }) => type === next) ?? chosen)}
          />
        </Field>
        {places.length > 0 && (
          <Field label="Starts at">
            <TextInput
              label="Starts at"
              placeholder="where others of its type start"
              list={listId}
              value={place}
              onChange={setPlace}
            />
          </Field>
        )}
        <datalist id={listId}>
          {places.slice(0, 500).map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      </div>
      <p className="muted">
        It goes into {choices.file}, with the facts and numbers that {like ? `${like} has` : 'most of its type have'}.
        The run starts again.
      </p>
      {fault && (
        <p className="ui-fault" role="alert">
          {fault}
        </p>
      )}
    </Dialog>
  );
}
