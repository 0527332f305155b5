import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Select } from '../../shell/ui/inputs';
import { Button } from '../../shell/ui/kit';
import { NameField } from '../forms/fields';
import { Line, type Model, NameSelect, RemoveButton, Section } from '../forms/parts';
import { change } from '../forms/store';
import { freeName } from '../forms/values';

export function CountersSection({ model }: { model: Model }): ReactNode {
  const { counters } = model.settings;
  const subjects = [
    { value: 'action', label: 'counts runs of', words: model.actions },
    { value: 'fact', label: 'counts new facts of', words: model.predicates.filter(({ isDerived }) => !isDerived) },
    { value: 'number', label: 'adds up rises of', words: model.functions },
  ].filter(({ words }) => words.length > 0);
  const namesOf = (subject: string): string[] =>
    subjects.find(({ value }) => value === subject)?.words.map(({ name }) => name) ?? [];
  const add = (): void => {
    const [{ value: subject, words }] = subjects;
    const counted = Object.values(counters).flatMap((counter) => Object.values(counter));
    const { name } = words.find((word) => !counted.includes(word.name)) ?? words[0];
    void change({ path: ['counters', freeName(name, Object.keys(counters))], value: { [subject]: name } });
  };
  return (
    <Section
      title="Counters"
      about="What to count in a run, and to compare across levels."
      action={
        <Button icon={Plus} disabled={subjects.length === 0} onClick={add}>
          Add counter
        </Button>
      }
    >
      {[...Object.entries(counters).entries()].map(([index, [name, counter]]) => {
        const path = ['counters', name];
        const [[subject, word]] = Object.entries(counter);
        return (
          <Line key={index}>
            <NameField
              label={`Name of counter ${index + 1}`}
              path={path}
              value={name}
              edits={(renameTo = '') => [{ path, renameTo }]}
            />
            <Select
              label={`Kind of ${name}`}
              value={subject}
              options={subjects}
              onChange={(next) => change({ path, value: { [next]: namesOf(next)[0] } })}
            />
            <NameSelect
              label={`What ${name} counts`}
              value={word}
              names={namesOf(subject)}
              onChange={(value) => change({ path: [...path, subject], value })}
            />
            <RemoveButton what={`the counter ${name}`} path={path} />
          </Line>
        );
      })}
    </Section>
  );
}
