import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import { errorText } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';
import { editSettings, type Outcome, type SettingEdit, useForms } from './store';

/** A field for one setting of alibi.json. */
export interface SettingField<Value> {
  label: string;
  path: JsonPath;
  value: Value | undefined;
  /** What applies while the field is empty. */
  placeholder?: string;
  /** Gives the edits for a new value, or for an emptied field. By default they set or remove the value at `path`. */
  edits?(value: Value | undefined): SettingEdit[];
  autoFocus?: boolean;
}

export interface Draft {
  text: string;
  setText(text: string): void;
  commit(): void;
  revert(): void;
  /** The attributes that tie the input to its message. */
  aria: { 'aria-label': string; 'aria-invalid': boolean; 'aria-describedby'?: string };
  /** Why the text was refused, or else what the project's checks say of the setting. */
  message: ReactNode;
}

/** Holds what is typed until it is committed. Text that is refused stays in the field, and the file stays as it was. */
export function useDraft<Value>(field: SettingField<Value>, shown: string, read: (text: string) => Value): Draft {
  const { label, path, edits = (value) => [{ path, value }] } = field;
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<Outcome>();
  const sent = useRef<string>(undefined);
  const problem = useForms(({ model }) =>
    model?.problems.find((each) => each.severity !== 'hint' && each.path.join('\n') === path.join('\n')),
  );
  const revert = (): void => {
    setTyped(undefined);
    setRefusal(undefined);
  };
  // A change from elsewhere, such as Undo, takes the place of a refused draft.
  useEffect(() => {
    if (refusal) revert();
  }, [shown]);
  const commit = async (): Promise<void> => {
    if (typed === undefined || typed === sent.current) return;
    if (typed === shown) return revert();
    sent.current = typed;
    let outcome: Outcome;
    try {
      outcome = await editSettings(edits(typed.trim() === '' ? undefined : read(typed.trim())));
    } catch (error) {
      outcome = asSentence(errorText(error));
    }
    sent.current = undefined;
    setRefusal(outcome);
    if (!outcome) setTyped((now) => (now === typed ? undefined : now));
  };
  const said = refusal ?? (problem && asSentence(problem.message));
  const isError = refusal !== undefined || problem?.severity === 'error';
  return {
    text: typed ?? shown,
    setText: setTyped,
    commit: () => void commit(),
    revert,
    aria: { 'aria-label': label, 'aria-invalid': isError, 'aria-describedby': said && id },
    message: said && (
      <span id={id} className="forms-message selectable" role="alert" data-error={isError}>
        {said}
      </span>
    ),
  };
}
