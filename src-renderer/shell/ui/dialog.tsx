import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { Button } from './kit';

interface ModalProps {
  label: string;
  className: string;
  /** Called on Escape and on a click outside. */
  onClose(): void;
  children: ReactNode;
}

/**
 * Keeps the focus inside while it is rendered, starting at the element with `data-autofocus`. It gives the focus back
 * afterwards.
 */
export function Modal({ label, className, onClose, children }: ModalProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.setAttribute('closedby', 'any');
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} className={`ui-modal ${className}`} aria-label={label} onCancel={onClose}>
      {children}
    </dialog>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  /** Called on Enter and by a button of type `submit`. */
  onSubmit?(): void;
  actions: ReactNode;
  children?: ReactNode;
}

export function Dialog({ title, onClose, onSubmit, actions, children }: DialogProps): ReactNode {
  return (
    <Modal label={title} className="ui-dialog" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2>{title}</h2>
        {children}
        <footer>{actions}</footer>
      </form>
    </Modal>
  );
}

const useDialogs = create<{ queue: { id: string; node: ReactNode; cancel(): void }[] }>(() => ({ queue: [] }));

/** Shows a dialog from outside React, after those already waiting. Resolves with what it passes to `close`. */
export function showDialog<T>(render: (close: (answer?: T) => void) => ReactNode): Promise<T | undefined> {
  return new Promise((resolve) => {
    const id = crypto.randomUUID();
    const close = (answer?: T): void => {
      // The dialog must give the focus back before the answer is acted on.
      flushSync(() => useDialogs.setState(({ queue }) => ({ queue: queue.filter((dialog) => dialog.id !== id) })));
      resolve(answer);
    };
    const node = render(close);
    useDialogs.setState(({ queue }) => ({ queue: [...queue, { id, node, cancel: () => close() }] }));
  });
}

/** Closes the dialog on show and those that wait, as if the user had cancelled them. */
export function cancelDialogs(): void {
  for (const { cancel } of useDialogs.getState().queue.toReversed()) cancel();
}

/** Asks a question. The first choice is the default, and undefined means that the user cancelled. */
export function ask<const Choice extends string>(
  title: string,
  message: string,
  choices: Choice[],
): Promise<Choice | undefined> {
  return showDialog<Choice>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      actions={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          {choices.slice(1).map((choice) => (
            <Button key={choice} onClick={() => close(choice)}>
              {choice}
            </Button>
          ))}
          <Button variant="primary" data-autofocus onClick={() => close(choices[0])}>
            {choices[0]}
          </Button>
        </>
      }
    >
      <p className="muted selectable">{message}</p>
    </Dialog>
  ));
}

export function Dialogs(): ReactNode {
  const first = useDialogs(({ queue }) => queue.at(0));
  return first && <div key={first.id}>{first.node}</div>;
}
