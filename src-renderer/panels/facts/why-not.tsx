import { Check, FileCode, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ActionsView, ActionVerdict } from '../../../src-main/engine/regions/planning/site/views';
import { call } from '../../shell/bridge/call';
import { Select } from '../../shell/ui/inputs';
import { EmptyState, IconButton, Toolbar } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';
import { revealPlace } from '../../shell/workspace/edits';
import { useAnswerAtMoment } from './moment';

const OPEN = '';

export function WhyNot(): ReactNode {
  const declared = useAnswerAtMoment('', (moment) => call('world.actionsAt', { moment, limit: 0 }))?.declared;
  const [name, setName] = useState<string>();
  if (!declared) return null;
  const action = declared.find((each) => each.name === name) ?? declared.at(0);
  if (!action) return <EmptyState title="This level has no action">Add one to its domain.</EmptyState>;
  const names = declared.map((each) => ({ value: each.name, label: each.name }));
  return (
    <Question action={action}>
      <Select<string> label="Action" value={action.name} options={names} onChange={setName} />
    </Question>
  );
}

function Question({ action, children }: { action: ActionsView['declared'][number]; children: ReactNode }): ReactNode {
  const { name, parameters, place } = action;
  // The choices are kept by the parameter's name, so that they last from one action or level to the next.
  const [chosen, setChosen] = useState<ReadonlyMap<string, string>>(new Map());
  const terms = parameters.map((parameter) =>
    parameter.objects.find((object) => object === chosen.get(parameter.name)),
  );
  const verdicts = useAnswerAtMoment(JSON.stringify([name, terms]), (moment) =>
    call('world.whyNot', { moment, name, terms }),
  );
  return (
    <>
      <Toolbar label="The action to ask about">
        {children}
        {parameters.map((parameter, index) => (
          <Select
            key={parameter.name}
            label={parameter.name}
            value={terms[index] ?? OPEN}
            options={[
              { value: OPEN, label: parameter.name },
              ...parameter.objects.map((value) => ({ value, label: value })),
            ]}
            onChange={(object) => setChosen(new Map(chosen).set(parameter.name, object))}
          />
        ))}
        {place && <IconButton icon={FileCode} label={`Show in ${place.file}`} onClick={() => revealPlace(place)} />}
      </Toolbar>
      <Scroller label="Calls" className="facts-verdicts selectable">
        <ul aria-label="The calls that come nearest to running">
          {verdicts?.map((verdict) => (
            <Verdict key={verdict.text} {...verdict} />
          ))}
        </ul>
      </Scroller>
    </>
  );
}

function Verdict({ text, unmet }: ActionVerdict): ReactNode {
  const canRun = unmet.length === 0;
  return (
    <li>
      {canRun ? <Check size={13} color="var(--success)" /> : <X size={13} color="var(--error)" />}
      <span>
        <code>{text}</code> <span className="muted">{canRun ? 'can run' : 'needs'}</span>{' '}
        <code className="ui-fault">{unmet.join(' ')}</code>
      </span>
    </li>
  );
}
