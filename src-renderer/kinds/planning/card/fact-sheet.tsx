import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { ObjectStart, Trait } from '../../../../src-main/engine/tools/language/start/object-start';
import { useWorld } from '../../../run/store';
import { useAttempts } from '../../../shell/ui/attempt';
import { Checkbox, NumberInput, Select, TextInput } from '../../../shell/ui/inputs';
import { Button, IconButton, Spinner } from '../../../shell/ui/kit';
import { asName } from '../preview/building/start-edits';
import { type CardChange, rowsOf, type Statement, textOf } from './statements';

const MOST_TIES = 40;
const MOST_SUGGESTED = 300;

interface FactSheetProps {
  name: string;
  statements: Statement[];
  traits: Trait[];
  choices: ObjectStart['choices'];
  /** Rejects with the reason if the change is refused. */
  onChange(change: CardChange): Promise<unknown>;
}

/** The facts and numbers of one object, as controls. */
export function FactSheet({ name, statements, traits, choices, onChange }: FactSheetProps): ReactNode {
  const { attempt, refusal, isBusy } = useAttempts();
  const [showsAll, setShowsAll] = useState(false);
  const lists = useId();
  const { flags, numbers, ties } = rowsOf(name, statements, traits);
  const listOf = (type: string | undefined): string => `${lists}-${choices.findIndex(([each]) => each === type)}`;
  const change = (made: CardChange): Promise<boolean> => {
    const terms = [...(made.add ?? []), ...(made.set ?? []).map(({ fluent }) => fluent)].flatMap((call) => call.terms);
    const faulty = terms.find((term) => /[();]/.test(term));
    return attempt(faulty ? Promise.reject(new Error(`there is no object "${faulty}"`)) : onChange(made));
  };
  const addable = traits.filter(({ parameters }) => parameters.length > 1);
  return (
    <>
      {isBusy && <Spinner />}
      {refusal}
      {flags.length > 0 && (
        <div className="card-flags">
          {flags.map(({ name: flag, holds, isDerived }) => (
            <Checkbox
              key={flag}
              label={flag}
              checked={holds}
              disabled={isDerived}
              onChange={(on) => change({ [on ? 'add' : 'remove']: [{ name: flag, terms: [name] }] })}
            />
          ))}
        </div>
      )}
      <ul className="card-rows" aria-label={`Facts and numbers of ${name}`}>
        {numbers.map(({ value, name: word, terms }) => {
          const label = [word, ...terms.filter((term) => term !== name)].join(' ');
          return (
            <li key={textOf({ name: word, terms })} title={textOf({ name: word, terms })}>
              <span className="card-word">{label}</span>
              <NumberInput
                label={label}
                step="any"
                placeholder="none"
                value={value}
                onChange={(next) => change({ set: [{ fluent: { name: word, terms }, value: next }] })}
              />
            </li>
          );
        })}
        {ties.slice(0, showsAll ? undefined : MOST_TIES).map((tie) => {
          const trait = traits.find((each) => each.name === tie.name && each.slot === 0);
          const isOwn = trait && tie.terms.length === 2 && tie.terms[0] === name;
          return (
            <Tie
              key={textOf(tie)}
              owner={name}
              tie={tie}
              list={isOwn ? listOf(trait.parameters[1].type) : undefined}
              change={change}
            />
          );
        })}
      </ul>
      {!showsAll && ties.length > MOST_TIES && (
        <Button variant="quiet" onClick={() => setShowsAll(true)}>
          Show {ties.length - MOST_TIES} more
        </Button>
      )}
      {addable.length > 0 && <NewFact name={name} traits={addable} listOf={listOf} change={change} />}
      {flags.length + numbers.length + ties.length + addable.length === 0 && (
        <p className="muted">No predicate or number is about it.</p>
      )}
      {choices.map(([type, objects]) => (
        <datalist key={type} id={listOf(type)}>
          {objects.slice(0, MOST_SUGGESTED).map((object) => (
            <option key={object} value={object} />
          ))}
        </datalist>
      ))}
    </>
  );
}

interface TieProps {
  owner: string;
  tie: Statement;
  /** The id of the list of suggestions, where the other object can be replaced. */
  list?: string;
  change(change: CardChange): Promise<boolean>;
}

function Tie({ owner, tie: { name, terms, isDerived }, list, change }: TieProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const fact = { name, terms };
  const commit = async (): Promise<void> => {
    const other = asName(draft ?? '');
    if (other && other !== terms[1]) await change({ remove: [fact], add: [{ name, terms: [owner, other] }] });
    setDraft(undefined);
  };
  return (
    <li title={textOf(fact)}>
      <span className="card-word">{name}</span>
      {list ? (
        <TextInput
          label={name}
          list={list}
          spellCheck={false}
          value={draft ?? terms[1]}
          onChange={setDraft}
          onBlur={commit}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter') currentTarget.blur();
            if (key === 'Escape') setDraft(undefined);
          }}
        />
      ) : (
        <span className="card-terms">
          {terms.map((term, at) =>
            term === owner ? (
              <span key={at} className="muted">
                {term}
              </span>
            ) : (
              <button
                key={at}
                type="button"
                className="card-link"
                onClick={() => useWorld.getState().selectObject(term)}
              >
                {term}
              </button>
            ),
          )}
        </span>
      )}
      {isDerived ? (
        <small className="muted">derived</small>
      ) : (
        <IconButton icon={X} label={`Remove ${textOf(fact)}`} onClick={() => change({ remove: [fact] })} />
      )}
    </li>
  );
}

interface NewFactProps {
  name: string;
  traits: Trait[];
  listOf(type: string): string;
  change(change: CardChange): Promise<boolean>;
}

function NewFact({ name, traits, listOf, change }: NewFactProps): ReactNode {
  const [chosen, setChosen] = useState('');
  const [typed, setTyped] = useState<string[]>([]);
  const [value, setValue] = useState('0');
  const patternOf = ({ name: word, parameters, slot }: Trait): string =>
    textOf({ name: word, terms: parameters.map((parameter, at) => (at === slot ? name : parameter.name)) });
  const trait = traits.find((each) => patternOf(each) === chosen);
  const terms = trait?.parameters.map((_, at) => (at === trait.slot ? name : asName(typed[at] ?? ''))) ?? [];
  const choose = (pattern: string): void => {
    setChosen(pattern);
    setTyped([]);
  };
  const submit = async (): Promise<void> => {
    if (!trait) return;
    const call = { name: trait.name, terms };
    if (await change(trait.isNumber ? { set: [{ fluent: call, value: Number(value) }] } : { add: [call] })) choose('');
  };
  return (
    <form
      className="card-new"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <Select
        label="Add a fact"
        value={trait ? chosen : ''}
        options={[
          { value: '', label: 'Add a fact…' },
          ...traits.map(patternOf).map((each) => ({ value: each, label: each })),
        ]}
        onChange={choose}
      />
      {trait?.parameters.map(
        (parameter, at) =>
          at !== trait.slot && (
            <TextInput
              key={`${chosen} ${at}`}
              label={parameter.name}
              placeholder={parameter.type}
              list={listOf(parameter.type)}
              spellCheck={false}
              value={typed[at] ?? ''}
              onChange={(text) => setTyped(Object.assign([...typed], { [at]: text }))}
            />
          ),
      )}
      {trait?.isNumber && (
        <TextInput label="Value" type="number" step="any" required value={value} onChange={setValue} />
      )}
      {trait && (
        <Button type="submit" icon={Plus} disabled={terms.includes('')}>
          Add
        </Button>
      )}
    </form>
  );
}
