import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';

interface RowListProps<Row> {
  label: string;
  role?: 'listbox' | 'tree';
  rows: readonly Row[];
  keyOf(row: Row): string;
  render(row: Row): ReactNode;
  /** Called on a click, Enter or Space. */
  onActivate(row: Row): void;
  /** The cursor moves to the row of this key whenever it changes. */
  followKey?: string;
  /** It is offered each key first, together with the row under the cursor. */
  onRowKey?(event: KeyboardEvent, row: Row, moveTo: (key: string) => void): void;
  rowProps?(row: Row): ComponentProps<'div'>;
}

const ROW_HEIGHT = 24;
const PAGE_ROWS = 10;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE_ROWS,
  PageUp: -PAGE_ROWS,
  End: Infinity,
  Home: -Infinity,
};

/** A list of any length that fills its panel, draws only the rows in view, and is one stop for the Tab key. */
export function RowList<Row>(props: RowListProps<Row>): ReactNode {
  const { label, role = 'listbox', rows, keyOf, render, onActivate, followKey, onRowKey, rowProps } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursorKey, setCursorKey] = useState(followKey);
  useEffect(() => setCursorKey(followKey), [followKey]);
  const found = cursorKey === undefined ? -1 : rows.findIndex((row) => keyOf(row) === cursorKey);
  const cursor = Math.max(0, found);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  useEffect(() => {
    if (found >= 0) list.scrollToIndex(found);
  }, [list, found]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (rows.length === 0 || event.target !== event.currentTarget) return;
    onRowKey?.(event, rows[cursor], setCursorKey);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter' || event.key === ' ') onActivate(rows[cursor]);
    else if (event.key in MOVES)
      setCursorKey(keyOf(rows[Math.max(0, Math.min(rows.length - 1, cursor + MOVES[event.key]))]));
    else return;
    event.preventDefault();
  };
  const listProps = {
    role,
    tabIndex: 0,
    'aria-label': label,
    'aria-activedescendant': rows.length > 0 ? `${id}-${cursor}` : undefined,
    onKeyDown,
  };

  return (
    <div ref={scroller} className="ui-rows" {...listProps}>
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          const onClick = (): void => {
            setCursorKey(keyOf(row));
            onActivate(row);
          };
          const own = { role: role === 'tree' ? 'treeitem' : 'option', 'aria-selected': index === found, onClick };
          return (
            <div
              key={keyOf(row)}
              id={`${id}-${index}`}
              className="ui-row"
              data-cursor={index === cursor}
              style={{ top: start }}
              {...own}
              {...rowProps?.(row)}
            >
              {render(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
