import { type ReactNode, useState } from 'react';
import { Dialog, showDialog } from './dialog';
import { TextInput } from './inputs';
import { Button } from './kit';
import { errorText } from './toast';

interface TextQuestion {
  title: string;
  label: string;
  initial: string;
  /** The title of the button that submits. */
  verb: string;
  /** Shown under the field. */
  details?: ReactNode;
  /** If it rejects, the dialog stays open and shows why. */
  submit(text: string): Promise<void>;
}

/** Asks for a text, such as a name, and acts on it. Resolves with the text that was accepted. */
export function askText(question: TextQuestion): Promise<string | undefined> {
  return showDialog<string>((close) => <TextDialog question={question} close={close} />);
}

function TextDialog({ question, close }: { question: TextQuestion; close(text?: string): void }): ReactNode {
  const [text, setText] = useState(question.initial);
  const [fault, setFault] = useState<string>();
  const [isBusy, setIsBusy] = useState(false);
  const submit = async (): Promise<void> => {
    setIsBusy(true);
    try {
      await question.submit(text.trim());
      close(text.trim());
    } catch (error) {
      setFault(errorText(error));
      setIsBusy(false);
    }
  };
  const actions = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={isBusy || text.trim() === ''}>
        {question.verb}
      </Button>
    </>
  );
  return (
    <Dialog title={question.title} onClose={() => close()} onSubmit={submit} actions={actions}>
      <TextInput
        label={question.label}
        placeholder={question.label}
        value={text}
        onChange={setText}
        onFocus={({ target }) => selectStem(target)}
        data-autofocus
      />
      {question.details}
      {fault && (
        <p className="ui-fault" role="alert">
          {fault}
        </p>
      )}
    </Dialog>
  );
}

/** Selects a file's name without its folder and extension, so that typing replaces only that. */
function selectStem(input: HTMLInputElement): void {
  const start = input.value.lastIndexOf('/') + 1;
  const dot = input.value.lastIndexOf('.');
  input.setSelectionRange(start, dot > start ? dot : input.value.length);
}
