import { type ReactNode, useState } from 'react';
import { useWorld } from '../../../run/store';
import { Dialog, showDialog } from '../../../shell/ui/dialog';
import { Field, Select } from '../../../shell/ui/inputs';
import { Button } from '../../../shell/ui/kit';
import { EXPORTS, type Export } from '../model/exports';
import { LevelSelect } from './level-select';

interface Choice {
  chosen: Export;
  level: number;
}

/** Asks what to export and at which level. `first` is chosen to begin with. */
export async function askToExport(first = EXPORTS.find(({ enabled }) => enabled())): Promise<void> {
  if (!first) return;
  const choice = await showDialog<Choice>((close) => <ExportDialog first={first} close={close} />);
  await choice?.chosen.run(choice.level);
}

function ExportDialog({ first, close }: { first: Export; close(choice?: Choice): void }): ReactNode {
  const [chosen, choose] = useState(first);
  const [level, setLevel] = useState(useWorld.getState().status?.level ?? 1);
  const options = EXPORTS.filter(({ enabled }) => enabled()).map(({ id, title }) => ({ value: id, label: title }));
  const actions = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button type="submit" variant="primary" data-autofocus>
        Export…
      </Button>
    </>
  );
  return (
    <Dialog title="Export" onClose={() => close()} onSubmit={() => close({ chosen, level })} actions={actions}>
      <Field label="What">
        <Select
          label="What"
          value={chosen.id}
          options={options}
          onChange={(value) => choose(EXPORTS.find(({ id }) => id === value) ?? first)}
        />
      </Field>
      {chosen.isOfLevel && <LevelSelect value={level} onChange={setLevel} />}
      <p className="muted">{chosen.hint}</p>
    </Dialog>
  );
}
