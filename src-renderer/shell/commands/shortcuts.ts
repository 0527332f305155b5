import { isMac } from '../bridge/call';

const KEY_NAMES: Record<string, string> = {
  Space: ' ',
  Left: 'ArrowLeft',
  Right: 'ArrowRight',
  Up: 'ArrowUp',
  Down: 'ArrowDown',
  Plus: '+',
};
const MAC_SIGNS: Record<string, string> = { Mod: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧' };
const TEXT_ENTRY = 'input, textarea, select, [contenteditable], .monaco-editor';
const CONTROL = 'button, summary, a, [role="tab"]';

export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const parts = shortcut.split('+');
  const name = parts.pop() as string;
  const held = new Set(parts.map((part) => (part === 'Mod' ? (isMac ? 'Meta' : 'Ctrl') : part)));
  const modifiers = { Ctrl: event.ctrlKey, Meta: event.metaKey, Alt: event.altKey, Shift: event.shiftKey };
  if (Object.entries(modifiers).some(([modifier, isDown]) => held.has(modifier) !== isDown)) return false;
  if ((KEY_NAMES[name] ?? name).toLowerCase() === event.key.toLowerCase()) return true;
  // Shift, Alt or the keyboard's layout may have changed the character. The key's position then decides.
  return !/^[a-z]$/i.test(event.key) && (event.code === `Key${name}` || event.code === `Digit${name}`);
}

/** Whether the focused element has its own use for this key. */
export function belongsToTarget(event: KeyboardEvent): boolean {
  if (!(event.target instanceof Element)) return false;
  if (event.target.closest('dialog')) return true;
  if (event.ctrlKey || event.metaKey || (event.altKey && !isMac) || /^F\d+$/.test(event.key)) return false;
  const presses = event.key === ' ' || event.key === 'Enter';
  return event.target.closest(presses ? `${TEXT_ENTRY}, ${CONTROL}` : TEXT_ENTRY) !== null;
}

/** A shortcut as this system writes it. */
export function shortcutText(shortcut: string): string {
  if (!isMac) return shortcut.replace('Mod', 'Ctrl');
  return shortcut
    .split('+')
    .map((part) => MAC_SIGNS[part] ?? part)
    .join('');
}
