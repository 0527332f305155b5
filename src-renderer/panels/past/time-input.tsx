import type { ReactNode } from 'react';
import { useWorld } from '../../run/store';
import { TextInput } from '../../shell/ui/inputs';

/** Takes a time as it is written in a script. */
export function TimeInput(props: {
  label: string;
  placeholder: string;
  value: string;
  onChange(text: string): void;
}): ReactNode {
  const hasClock = useWorld((state) => state.world?.clock !== undefined);
  return (
    <TextInput
      className="past-time"
      title={hasClock ? 'As 02:00, day 2 02:00 or now' : 'World seconds, or now'}
      {...props}
    />
  );
}
