import type { ComponentType, ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { OfKinds } from '../project/kinds';

export interface StatusItem extends OfKinds {
  id: string;
  side: 'left' | 'right';
  /** Items are sorted by it from left to right. */
  order: number;
  /** Renders spans or buttons of the class `status-item`, or nothing. */
  component: ComponentType;
}

export function StatusBar({ items }: { items: StatusItem[] }): ReactNode {
  const itemsOn = (side: StatusItem['side']): ReactNode =>
    items
      .filter((item) => item.side === side)
      .sort((a, b) => a.order - b.order)
      .map(({ id, component: Item }) => (
        <ErrorBoundary key={id} fallback={null}>
          <Item />
        </ErrorBoundary>
      ));
  return (
    <footer className="status-bar">
      {itemsOn('left')}
      <span className="ui-spacer" />
      {itemsOn('right')}
    </footer>
  );
}
