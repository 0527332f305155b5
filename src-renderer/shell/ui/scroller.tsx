import type { ComponentProps, ReactNode } from 'react';

/** A box that scrolls. It is a stop for the Tab key, so that the keyboard can scroll it even if it holds no control. */
export function Scroller({ label, ...rest }: ComponentProps<'div'> & { label: string }): ReactNode {
  const stop = { role: 'group', 'aria-label': label, tabIndex: 0 };
  return <div {...stop} {...rest} />;
}
