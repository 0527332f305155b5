import { CircleCheck, CircleX, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { isStopped } from '../bridge/call';
import { Button, IconButton, type Tone } from './kit';

interface ToastOptions {
  tone?: Tone;
  action?: { label: string; run(): void };
}

type Toast = ToastOptions & { message: string };

const SHOWN_MS = 7000;
const MOST_SHOWN = 4;
const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleX };

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** Shows a short message. An error stays until it is dismissed, and the others go by themselves. */
export function toast(message: string, options: ToastOptions = {}): void {
  const added = { ...options, message };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((old) => old.message !== message), added].slice(-MOST_SHOWN),
  }));
  if (options.tone !== 'error') setTimeout(() => dismiss(added), SHOWN_MS);
}

/** Takes back a message that is no longer true. */
export function withdrawToast(message: string): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.message !== message) }));
}

export function dismissToasts(): void {
  useToasts.setState({ toasts: [] });
}

/** Shows an error, as in `.catch(showError)`. A cancelled call is not an error, and shows nothing. */
export function showError(error: unknown): undefined {
  if (!isStopped(error)) toast(errorText(error), { tone: 'error' });
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown !== gone) }));
}

function ToastView({ shown }: { shown: Toast }): ReactNode {
  const { message, tone = 'info', action } = shown;
  const Icon = ICONS[tone];
  const act = (): void => {
    dismiss(shown);
    action?.run();
  };
  return (
    <div className={`ui-toast ui-tone-${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon size={16} />
      <span className="selectable">{message}</span>
      {action && <Button onClick={act}>{action.label}</Button>}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
    </div>
  );
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="ui-toasts">
      {toasts.map((shown) => (
        <ToastView key={shown.message} shown={shown} />
      ))}
    </div>
  );
}
