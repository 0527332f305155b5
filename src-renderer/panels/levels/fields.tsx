/** Inputs bound to a path of alibi.json. Their limits, choices and hints come from its schema. */
import { X } from 'lucide-react';
import { createContext, type ReactNode, useContext, useEffect, useId, useRef, useState } from 'react';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { Overview } from '../../../src-main/engine/tools/language/levels/overview';
import { Field, NumberInput, Select, TextInput } from '../../shell/ui/inputs';
import { IconButton } from '../../shell/ui/kit';
import { showError, toast } from '../../shell/ui/toast';
import { setSetting } from '../../shell/workspace/edits';

type Schema = Overview['schema'];

export interface Bound {
  path: JsonPath;
  label: string;
}

interface Form {
  schema: Schema;
  settings?: object;
  /** If given, it writes numbers and choices in place of `change`. */
  write?(path: JsonPath, value: unknown): unknown;
}

export const FormContext = createContext<Form>({ schema: {} });

export function change(path: JsonPath, value: unknown): void {
  setSetting(path, value).catch(showError);
}

function useSetting<T>(path: JsonPath): { value: T | undefined; schema: Schema } {
  const form = useContext(FormContext);
  let value: unknown = form.settings;
  let { schema } = form;
  for (const part of path) {
    value = value && Object.hasOwn(value, part) ? (value as Record<string, unknown>)[part] : undefined;
    const inArray = typeof part === 'number' ? (schema.prefixItems?.[part] ?? schema.items) : undefined;
    schema = (inArray ?? schema.properties?.[part] ?? schema.additionalProperties ?? {}) as Schema;
  }
  return { value: value as T | undefined, schema };
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="levels-section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Row({ path, label, children }: Bound & { children: ReactNode }): ReactNode {
  return (
    <Field label={label} hint={useSetting(path).schema.description}>
      {children}
    </Field>
  );
}

interface NumberProps extends Bound {
  step?: number;
  /** It is shown where the file gives no value. */
  placeholder?: string;
  onChange?(value: number): void;
}

/** Emptying the field removes the setting, unless `onChange` is given. */
export function NumberSetting({ path, label, step = 1, placeholder, onChange }: NumberProps): ReactNode {
  const { value, schema } = useSetting<number>(path);
  const { write = change } = useContext(FormContext);
  const { exclusiveMinimum: floor } = schema;
  const commit = (typed: number): void => {
    const number = schema.type === 'integer' ? Math.round(typed) : typed;
    if (typeof floor === 'number' && number <= floor) toast(`${label} must be above ${floor}.`, { tone: 'warning' });
    else if (onChange) onChange(number);
    else write(path, number);
  };
  const clearIfEmpty = ({ value: text, validity }: HTMLInputElement): void => {
    if (text === '' && !validity.badInput && value !== undefined && !onChange) write(path, undefined);
  };
  return (
    <NumberInput
      {...{ label, value, step, placeholder }}
      min={schema.minimum}
      max={schema.maximum}
      onChange={commit}
      onBlurCapture={({ currentTarget }) => clearIfEmpty(currentTarget)}
      onKeyDownCapture={({ key, currentTarget }) => key === 'Enter' && clearIfEmpty(currentTarget)}
    />
  );
}

export function NumberRow(props: NumberProps): ReactNode {
  return (
    <Row path={props.path} label={props.label}>
      <NumberSetting {...props} />
    </Row>
  );
}

/** Edits a point or a size. All its numbers are written together, because the file may have left it to its default. */
export function NumbersSetting({ path, label, parts }: Bound & { parts: string[] }): ReactNode {
  const { value = parts.map(() => 0) } = useSetting<number[]>(path);
  return parts.map((part, index) => (
    <NumberSetting
      key={part}
      path={[...path, index]}
      label={`${label} ${part}`}
      placeholder={part}
      onChange={(number) => change(path, value.with(index, number))}
    />
  ));
}

/** Choosing the option named by `unset` removes the setting. */
export function ChoiceSetting({ path, label, unset }: Bound & { unset?: string }): ReactNode {
  const { value = '', schema } = useSetting<string | number>(path);
  const { write = change } = useContext(FormContext);
  const choices = (schema.enum ?? []).map((choice) => ({
    value: typeof choice === 'number' ? choice : String(choice),
    label: String(choice),
  }));
  const options = unset ? [{ value: '', label: unset }, ...choices] : choices;
  return (
    <Select {...{ label, value, options }} onChange={(choice) => write(path, choice === '' ? undefined : choice)} />
  );
}

export function ChoiceRow(props: Bound): ReactNode {
  return (
    <Row {...props}>
      <ChoiceSetting {...props} />
    </Row>
  );
}

/** Writes the file once a colour is chosen, not while it is dragged. */
export function ColourSetting({ path, label }: Bound): ReactNode {
  const { value } = useSetting<string>(path);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const picker = input.current as HTMLInputElement;
    picker.value = value ?? '#808080';
    picker.onchange = () => change(path, picker.value);
  });
  const title = value ? label : `${label}: automatic`;
  return (
    <input ref={input} type="color" className="levels-colour" aria-label={label} title={title} data-unset={!value} />
  );
}

const MOST_SUGGESTED = 100;

/** A field that accepts one of `names`, and suggests them as the user types. */
export function NamePicker({
  label,
  names,
  onPick,
}: {
  label: string;
  names: string[];
  onPick(name: string): void;
}): ReactNode {
  const id = useId();
  const [text, setText] = useState('');
  const wanted = text.trim().toLowerCase();
  const matching = names.filter((name) => name.includes(wanted));
  const pick = (name: string | undefined): void => {
    if (name === undefined) return;
    setText('');
    onPick(name);
  };
  return (
    <>
      <TextInput
        label={label}
        placeholder={`${label}…`}
        list={id}
        value={text}
        onChange={(typed) => {
          // A name from the list arrives whole; a typed one may be the start of a longer one.
          const isWhole =
            typed.length > text.length + 1 || !names.some((name) => name !== typed && name.startsWith(typed));
          if (isWhole && names.includes(typed)) pick(typed);
          else setText(typed);
        }}
        onKeyDown={({ key }) => key === 'Enter' && wanted && pick(names.includes(wanted) ? wanted : matching.at(0))}
      />
      <datalist id={id}>
        {matching.slice(0, MOST_SUGGESTED).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

export function NamesSetting({ path, label, names }: Bound & { names: string[] }): ReactNode {
  const { value = [], schema } = useSetting<string[]>(path);
  return (
    <div className="levels-names" title={schema.description}>
      {[...new Set(value)].map((name) => (
        <span key={name} className="levels-chip mono">
          {name}
          <IconButton
            icon={X}
            label={`Remove ${name}`}
            onClick={() => change([...path, value.indexOf(name)], undefined)}
          />
        </span>
      ))}
      <NamePicker
        label={label}
        names={names.filter((name) => !value.includes(name))}
        onPick={(name) => change([...path, value.length], name)}
      />
    </div>
  );
}
