import type { ReactNode } from 'react';
import { Checkbox } from '../../shell/ui/inputs';
import { DurationField, TimeField } from '../forms/fields';
import { AddSelect, Line, type Model, NameSelect, RemoveButton, Section } from '../forms/parts';
import { change } from '../forms/store';
import { NEW_CLOCK } from '../forms/values';

const NEW_LIFETIME = 3600;

export function ClockSection({ model: { settings } }: { model: Model }): ReactNode {
  const { clock, levels } = settings;
  const finest = levels.length - 1;
  return (
    <Section title="Clock" about="Routines and rules at a time of day need days.">
      <Line>
        <Checkbox
          label="The world has days"
          checked={clock !== undefined}
          onChange={(isOn) => change(isOn ? NEW_CLOCK : { path: ['clock'] })}
        />
        {clock && (
          <>
            <span className="muted">of</span>
            <DurationField label="Length of a day" path={['clock', 'daySeconds']} value={clock.daySeconds} />
            <span className="muted">and starts at</span>
            <TimeField label="Start of a run" path={['clock', 'start']} value={clock.start} />
          </>
        )}
      </Line>
      <Line lead={finest > 0 ? 'A turn of the finest level lasts' : 'A turn lasts'}>
        <DurationField
          label="Length of a turn"
          path={['levels', finest, 'turnSeconds']}
          value={levels[finest].turnSeconds}
        />
      </Line>
    </Section>
  );
}

export function LifetimesSection({ model: { settings, predicates } }: { model: Model }): ReactNode {
  const free = predicates.flatMap(({ name, isDerived }) =>
    isDerived || Object.hasOwn(settings.lifetimes, name) ? [] : [name],
  );
  const add = (name: string) => change({ path: ['lifetimes', name], value: NEW_LIFETIME });
  return (
    <Section
      title="Lifetimes"
      about="Facts that fade by themselves."
      action={<AddSelect label="Add a lifetime" names={free} onPick={add} />}
    >
      {Object.entries(settings.lifetimes).map(([name, seconds]) => {
        const path = ['lifetimes', name];
        return (
          <Line key={name}>
            <NameSelect
              label="Predicate that fades"
              value={name}
              names={free}
              onChange={(renameTo) => change({ path, renameTo })}
            />
            <span className="muted">fades after</span>
            <DurationField label={`Lifetime of ${name}`} path={path} value={seconds} />
            <RemoveButton what={`the lifetime of ${name}`} path={path} />
          </Line>
        );
      })}
    </Section>
  );
}
