import type { ReactNode } from 'react';
import { useWorld } from '../../../run/store';
import { Field, Select } from '../../../shell/ui/inputs';

interface LevelSelectProps {
  label?: string;
  value: number;
  disabled?: boolean;
  onChange(level: number): void;
}

export function LevelSelect({ label = 'Level', ...props }: LevelSelectProps): ReactNode {
  const levels = useWorld((state) => state.world?.levels) ?? [];
  const options = levels.map(({ number, domainFile }) => ({ value: number, label: `${number}: ${domainFile}` }));
  return (
    <Field label={label}>
      <Select label={label} options={options} {...props} />
    </Field>
  );
}
