import type { ReactNode } from 'react';
import { useWorld } from '../../../run/store';
import { Field, Select } from '../../../shell/ui/inputs';

export function LevelSelect(props: { value: number; disabled?: boolean; onChange(level: number): void }): ReactNode {
  const levels = useWorld((state) => state.world?.levels) ?? [];
  const options = levels.map(({ number, domainFile }) => ({ value: number, label: `${number}: ${domainFile}` }));
  return (
    <Field label="Level">
      <Select label="Level" options={options} {...props} />
    </Field>
  );
}
