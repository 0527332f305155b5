import type { ReactNode } from 'react';
import { type SettingField, useDraft } from './draft';
import { durationFieldText, readDuration, readNumber, readTimeOfDay } from './values';

function LineField<Value>({
  field,
  kind,
  print = String,
  read,
}: {
  field: SettingField<Value>;
  kind: string;
  print?(value: Value): string;
  read(text: string): Value;
}): ReactNode {
  const draft = useDraft(field, field.value === undefined ? '' : print(field.value), read);
  return (
    <span className={`forms-field forms-${kind}`}>
      <input
        className="ui-input"
        {...draft.aria}
        value={draft.text}
        placeholder={field.placeholder}
        spellCheck={false}
        onChange={({ target }) => draft.setText(target.value)}
        onFocus={({ target }) => target.select()}
        onBlur={draft.commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') draft.commit();
          if (key === 'Escape') draft.revert();
        }}
      />
      {draft.message}
    </span>
  );
}

export function NameField(field: SettingField<string>): ReactNode {
  return <LineField field={field} kind="name" read={String} />;
}

export function NumberField(field: SettingField<number>): ReactNode {
  return <LineField field={field} kind="number" read={readNumber} />;
}

export function DurationField(field: SettingField<number>): ReactNode {
  return <LineField field={field} kind="duration" print={durationFieldText} read={readDuration} />;
}

export function TimeField(field: SettingField<string>): ReactNode {
  return <LineField field={field} kind="time" read={readTimeOfDay} />;
}
