import './styles/context-menu.css';
import { Check, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { showDialog } from './dialog';
import { showError } from './toast';

export interface MenuItem {
  /** It is in sentence case, and ends with `…` if the item asks something first. */
  label: string;
  icon?: LucideIcon;
  disabled?: boolean;
  /** If given, it makes the item a toggle. */
  checked?: boolean;
  /** It runs once the menu has closed. An error that it throws or rejects with is shown to the user. */
  run(): unknown;
}

/** A line is drawn between groups. Items that are false or undefined are left out, and so are empty groups. */
export type MenuGroups = (MenuItem | false | undefined)[][];

/** Where a menu opens, in the window's CSS pixels. A mouse event will do, and its default is prevented. */
export interface MenuPoint {
  clientX: number;
  clientY: number;
  preventDefault?(): void;
}

const MARGIN_PIXELS = 6;

/**
 * Opens a menu at a point, under the heading `title`. Call it from `onContextMenu`, which the Menu key and Shift+F10
 * also fire on the focused element. The arrows, Home, End and first letters move in it, and Escape closes it.
 */
export function showContextMenu(at: MenuPoint, title: string, groups: MenuGroups): void {
  at.preventDefault?.();
  const shown = groups.map((group) => group.filter((item) => !!item)).filter((group) => group.length > 0);
  if (shown.length === 0) return;
  const { clientX, clientY } = at;
  showDialog<MenuItem>((close) => <ContextMenu x={clientX} y={clientY} title={title} groups={shown} close={close} />)
    .then((item) => item?.run())
    .catch(showError);
}

/** Whether a key asks for a menu. A canvas needs this to open the menu of its selection and not of its middle. */
export function isMenuKey({ key, shiftKey }: { key: string; shiftKey: boolean }): boolean {
  return key === 'ContextMenu' || (key === 'F10' && shiftKey);
}

/** The point at which a menu hangs from an element, such as a button. */
export function below(element: Element): MenuPoint {
  const { left, bottom } = element.getBoundingClientRect();
  return { clientX: left, clientY: bottom + 2 };
}

interface ContextMenuProps {
  x: number;
  y: number;
  title: string;
  groups: MenuItem[][];
  close(item?: MenuItem): void;
}

function ContextMenu({ x, y, title, groups, close }: ContextMenuProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    dialog.showModal();
    const within = (wanted: number, room: number): string =>
      `${Math.max(MARGIN_PIXELS, Math.min(wanted, room - MARGIN_PIXELS))}px`;
    dialog.style.left = within(x, innerWidth - dialog.offsetWidth);
    dialog.style.top = within(y, innerHeight - dialog.offsetHeight);
    return () => dialog.close();
  }, [x, y]);
  return (
    // A press closes it, and not a click, since the release of the button that opened it may fall outside too.
    <dialog
      ref={ref}
      className="ui-menu"
      aria-label={title}
      onCancel={() => close()}
      onPointerDown={({ target }) => target === ref.current && close()}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => (event.key === 'Tab' ? close() : moveFocus(event))}
    >
      <div className="ui-menu-title truncate">{title}</div>
      <div role="menu" aria-label={title}>
        {groups.map((group) => (
          // biome-ignore lint/a11y/useSemanticElements: a menu may hold groups, but no fieldsets
          <div key={group[0].label} role="group">
            {group.map((item) => (
              <Item key={item.label} item={item} onChoose={() => close(item)} />
            ))}
          </div>
        ))}
      </div>
    </dialog>
  );
}

function Item({ item: { label, icon, disabled, checked }, onChoose }: { item: MenuItem; onChoose(): void }): ReactNode {
  const Icon = checked ? Check : icon;
  const role = checked === undefined ? { role: 'menuitem' } : { role: 'menuitemcheckbox', 'aria-checked': checked };
  return (
    <button
      type="button"
      {...role}
      disabled={disabled}
      onClick={onChoose}
      onPointerMove={({ currentTarget }) => currentTarget.focus()}
    >
      <span className="ui-menu-icon">{Icon && <Icon size={14} />}</span>
      <span className="truncate">{label}</span>
    </button>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const following = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  const { key } = event;
  const byKey: Record<string, HTMLElement | undefined> = {
    ArrowDown: following[0],
    ArrowUp: items.at(Math.max(at, 0) - 1),
    Home: items[0],
    End: items.at(-1),
  };
  const next =
    key.length === 1
      ? following.find((item) => item.textContent.toLowerCase().startsWith(key.toLowerCase()))
      : byKey[key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
