import type { KeyboardEvent, ReactNode } from 'react';
import { releaseKey } from './steering';

interface SteeringKeysProps {
  /** Says which keys do what. */
  hint: string;
  onKeyDown(event: KeyboardEvent): void;
  children: ReactNode;
}

/** Lies around a picture of the world, and takes the keys that move the observer. */
export function SteeringKeys({ hint, onKeyDown, children }: SteeringKeysProps): ReactNode {
  return (
    <div
      className="preview-keys"
      role="application"
      aria-label={`The world and its observer. ${hint}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its own keys
      tabIndex={0}
      data-autofocus
      onKeyDown={onKeyDown}
      onKeyUp={({ code }) => releaseKey(code)}
      onBlur={() => releaseKey()}
    >
      {children}
      <span className="preview-hint">{hint}</span>
    </div>
  );
}
