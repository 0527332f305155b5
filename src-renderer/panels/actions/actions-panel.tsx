import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Select, TextInput } from '../../shell/ui/inputs';
import { Button, Spacer, Toolbar } from '../../shell/ui/kit';
import { askToDeclare } from '../forms/declare-dialog';
import { NumberField } from '../forms/fields';
import { END } from '../forms/list-guard';
import { FormPanel, Line, type Model, RemoveButton, Section } from '../forms/parts';
import { PddlField } from '../forms/pddl-field';
import { change } from '../forms/store';
import { NOTHING } from '../forms/values';
import { ActionRows } from './action-rows';
import './actions.css';

/** The condition that never holds. A new entry of `never` starts as this, and so forbids nothing. */
const IMPOSSIBLE = '(not (and))';

export default function ActionsPanel({ visible }: { visible: boolean }): ReactNode {
  return <FormPanel visible={visible}>{(model) => <Actions model={model} />}</FormPanel>;
}

function Actions({ model }: { model: Model }): ReactNode {
  const { settings } = model;
  const [filter, setFilter] = useState('');
  const [chosen, setChosen] = useState<number>();
  const written = settings.levels.flatMap(({ errands }, index) => (errands ? [] : [index + 1]));
  const level = chosen !== undefined && written.includes(chosen) ? chosen : settings.levels.length;
  const isFinest = level === settings.levels.length;
  const ofLevel = model.actions.filter(({ levels }) => levels.includes(level));
  const shown = ofLevel.filter(({ name }) => name.includes(filter.trim().toLowerCase()));
  return (
    <>
      <Toolbar label="Actions">
        <TextInput label="Filter actions" placeholder="Filter" value={filter} onChange={setFilter} />
        {written.length > 1 && (
          <Select<number>
            label="Level of the actions"
            value={level}
            options={written.map((value) => ({ value, label: `Level ${value}` }))}
            onChange={setChosen}
          />
        )}
        <Spacer />
        {isFinest && (
          <Button icon={Plus} onClick={() => askToDeclare('action', model)}>
            New action…
          </Button>
        )}
      </Toolbar>
      <div className="forms-page">
        <Section
          title="What agents can do"
          about="An agent that no routine occupies picks among what it can do, by weight."
        >
          {shown.length === 0 ? (
            <p className="muted">
              {ofLevel.length > 0 ? 'No action has such a name.' : 'This level has no actions yet.'}
            </p>
          ) : (
            <table className="forms-table actions-table">
              <thead>
                <tr>
                  <th>Action</th>
                  <th title="How likely each call is. With 0, it is done only for a goal.">Weight</th>
                  <th title="How long it keeps its agent busy">Duration</th>
                  <th title="How the timeline and alibis tell it. Type ? for its parameters.">Phrase</th>
                  <th title="An alibi must hold it, with the same participants.">Kept in alibis</th>
                  <th title="An alibi holds it only where the coarser level reported it.">Never invented</th>
                </tr>
              </thead>
              {shown.map((action) => (
                <ActionRows key={`${level} ${action.name}`} {...{ model, action, level }} />
              ))}
            </table>
          )}
          <Line lead="Doing nothing has the weight">
            <NumberField
              key={level}
              label="Weight of doing nothing"
              path={isFinest ? ['idleWeight'] : ['levels', level - 1, 'idleWeight']}
              value={isFinest ? settings.idleWeight : settings.levels[level - 1].idleWeight}
              placeholder={String(settings.idleWeight)}
            />
          </Line>
        </Section>
        <Prohibitions never={settings.never} />
      </div>
    </>
  );
}

function Prohibitions({ never }: { never: string[] }): ReactNode {
  const [added, setAdded] = useState<number>();
  const add = async (): Promise<void> => {
    if (await change({ path: ['never', END], value: IMPOSSIBLE })) setAdded(never.length);
  };
  return (
    <Section
      title="Never in an alibi"
      about="No alibi that is searched for may bring these about."
      action={
        <Button icon={Plus} onClick={add}>
          Add condition
        </Button>
      }
    >
      {[...never.entries()].map(([index, text]) => (
        <Line key={index}>
          <PddlField
            label={`Forbidden condition ${index + 1}`}
            path={['never', index]}
            value={text === IMPOSSIBLE ? NOTHING : text}
            placeholder="A condition. Type ( for suggestions."
            autoFocus={index === added}
          />
          <RemoveButton what={`forbidden condition ${index + 1}`} path={['never', index]} />
        </Line>
      ))}
    </Section>
  );
}
