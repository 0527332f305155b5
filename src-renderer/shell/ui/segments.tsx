import './styles/segments.css';
import type { ReactNode } from 'react';

interface SegmentsProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; count?: number }[];
  onChange(value: Value): void;
}

/** Chooses among the pages of one panel. */
export function Segments<Value extends string>({ label, value, options, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <fieldset className="ui-segments" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
          {Boolean(option.count) && <small aria-hidden>{option.count}</small>}
        </button>
      ))}
    </fieldset>
  );
}
