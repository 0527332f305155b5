import type { ComponentProps, ReactNode } from 'react';

/** A part that scrolls and may hold no control, so that the keyboard needs a stop of its own to scroll it. */
export function Scroller({ label, ...rest }: ComponentProps<'div'> & { label: string }): ReactNode {
  const stop = { role: 'group', 'aria-label': label, tabIndex: 0 };
  return <div {...stop} {...rest} />;
}
