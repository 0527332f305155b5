import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Select } from '../../shell/ui/inputs';
import { Button, Spacer } from '../../shell/ui/kit';
import { DurationField, NameField, TimeField } from '../forms/fields';
import { END } from '../forms/list-guard';
import { Line, type Model, OrderButtons, RemoveButton, Section } from '../forms/parts';
import { PddlField } from '../forms/pddl-field';
import { change, type SettingEdit } from '../forms/store';
import { freeName, NEW_CLOCK, NOTHING } from '../forms/values';

const TRIGGERS = [
  { value: 'at', label: 'each day at' },
  { value: 'every', label: 'every' },
  { value: 'when', label: 'whenever it applies' },
] as const;
const FIRST_VALUES = { at: '12:00', every: 3600, when: NOTHING };

type Trigger = keyof typeof FIRST_VALUES;

export function RulesSection({ model }: { model: Model }): ReactNode {
  const { rules, clock } = model.settings;
  const [added, setAdded] = useState<number>();
  const add = async (): Promise<void> => {
    const name = freeName(
      'New rule',
      rules.map((rule) => rule.name),
    );
    const trigger = clock ? 'at' : 'every';
    const value = { name, [trigger]: FIRST_VALUES[trigger], do: NOTHING };
    if (await change({ path: ['rules', END], value })) setAdded(rules.length);
  };
  return (
    <Section
      title="Rules of the world"
      about="What happens by itself, at a time or on a condition."
      action={
        <Button icon={Plus} onClick={add}>
          Add rule
        </Button>
      }
    >
      {[...rules.keys()].map((index) => (
        <RuleCard key={index} model={model} index={index} isNew={index === added} />
      ))}
    </Section>
  );
}

function RuleCard({ model: { settings }, index, isNew }: { model: Model; index: number; isNew: boolean }): ReactNode {
  const rule = settings.rules[index];
  const path = ['rules', index];
  const trigger: Trigger = rule.at ? 'at' : rule.every ? 'every' : 'when';
  const setTrigger = (next: Trigger): void => {
    const edits: SettingEdit[] = [{ path: [...path, next], value: rule[next] ?? FIRST_VALUES[next] }];
    if (trigger !== 'when') edits.push({ path: [...path, trigger] });
    if (trigger === 'when' && rule.when === NOTHING) edits.push({ path: [...path, 'when'] });
    void change(...(next === 'at' && !settings.clock ? [NEW_CLOCK] : []), ...edits);
  };
  return (
    <fieldset className="forms-card" aria-label={rule.name}>
      <Line>
        <NameField label="Name" path={[...path, 'name']} value={rule.name} />
        <Select label="Fires" value={trigger} options={TRIGGERS} onChange={setTrigger} />
        {trigger === 'at' && <TimeField label="Time of day" path={[...path, 'at']} value={rule.at} />}
        {trigger === 'every' && <DurationField label="Interval" path={[...path, 'every']} value={rule.every} />}
        <Spacer />
        <OrderButtons
          what={rule.name}
          up={index > 0 ? index - 1 : undefined}
          down={index < settings.rules.length - 1 ? index + 1 : undefined}
          onMove={(moveTo) => change({ path, moveTo })}
        />
        <RemoveButton what={rule.name} path={path} />
      </Line>
      <Line lead="Only when">
        <PddlField
          label="Only when"
          path={[...path, 'when']}
          value={rule.when}
          placeholder="always"
          isRequired={trigger === 'when'}
        />
      </Line>
      <Line lead="Do">
        <PddlField
          label="Do"
          path={[...path, 'do']}
          value={rule.do}
          placeholder="An effect. Type ( for suggestions."
          isRequired
          autoFocus={isNew}
        />
      </Line>
    </fieldset>
  );
}
