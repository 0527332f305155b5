import { type ComponentProps, type ReactNode, useState } from 'react';

/** `label` names an input for screen readers and tests; wrap it in a `Field` to show a label. */
type Labelled<Element extends 'input' | 'select'> = Omit<ComponentProps<Element>, 'value' | 'onChange'> & {
  label: string;
};

export function TextInput({
  label,
  onChange,
  className = '',
  ...rest
}: Labelled<'input'> & { value: string; onChange(value: string): void }): ReactNode {
  return (
    <input
      className={`ui-input ${className}`}
      aria-label={label}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

/** Calls `onChange` on Enter, on leaving and on each step, with a number within `min` and `max`. */
export function NumberInput({
  label,
  value,
  onChange,
  className = '',
  ...rest
}: Labelled<'input'> & {
  value: number | undefined;
  onChange(value: number): void;
  min?: number;
  max?: number;
}): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (text: string | undefined): void => {
    setDraft(undefined);
    if (!text || !Number.isFinite(Number(text))) return;
    const number = Math.min(rest.max ?? Infinity, Math.max(rest.min ?? -Infinity, Number(text)));
    if (number !== value) onChange(number);
  };
  return (
    <input
      type="number"
      className={`ui-input ui-number ${className}`}
      aria-label={label}
      value={draft ?? value ?? ''}
      onChange={({ target, nativeEvent }) => {
        const isStep = !('inputType' in nativeEvent);
        (isStep ? commit : setDraft)(target.value);
      }}
      onBlur={() => commit(draft)}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit(draft);
        if (key === 'Escape') setDraft(undefined);
      }}
      {...rest}
    />
  );
}

export function Select<T extends string | number>({
  label,
  value,
  options,
  onChange,
  className = '',
  ...rest
}: Labelled<'select'> & {
  value: T;
  options: readonly { value: T; label: string }[];
  onChange(value: T): void;
}): ReactNode {
  return (
    <select
      className={`ui-input ui-select ${className}`}
      aria-label={label}
      title={label}
      value={value}
      onChange={(event) => onChange(options[event.target.selectedIndex].value)}
      {...rest}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function Slider({
  label,
  onChange,
  ...rest
}: Labelled<'input'> & { value: number; onChange(value: number): void }): ReactNode {
  return (
    <input
      type="range"
      className="ui-slider"
      aria-label={label}
      onChange={(event) => onChange(event.target.valueAsNumber)}
      {...rest}
    />
  );
}

/** Unlike the other inputs, a checkbox shows its label. */
export function Checkbox({
  label,
  onChange,
  ...rest
}: Labelled<'input'> & { checked: boolean; onChange(checked: boolean): void }): ReactNode {
  return (
    <label className="ui-checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}

/** A row of a form: a label, then an input. `hint` is its tooltip. */
export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the input is among the children
    <label className="ui-field" title={hint}>
      <span>{label}</span>
      {children}
    </label>
  );
}
