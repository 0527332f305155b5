import { create } from 'zustand';
import type { ThemeChoice } from '../../../src-main/contract/app';
import { call } from '../bridge/call';
import { recall, remember } from '../bridge/preferences';

const LEVEL_COLOURS = 6;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** A canvas should redraw when `theme` changes. By then the tokens have their new values. */
export const useTheme = create<{ choice: ThemeChoice; theme: 'dark' | 'light' }>(() => ({
  choice: 'dark',
  theme: 'dark',
}));

/** The present value of a token, such as `--bg-panel`, in hex. */
export function tokenColour(token: `--${string}`): string {
  const colour = getComputedStyle(document.documentElement).getPropertyValue(token).trim();
  // The build shortens #ffffff to #fff.
  return colour.length <= 5 ? colour.replace(/\w/g, '$&$&') : colour;
}

/** A level's colour for CSS, as `var(--level-2)`. */
export function levelCss(level: number): string {
  return `var(${levelToken(level)})`;
}

/** A level's colour for a canvas, in hex. */
export function levelColour(level: number): string {
  return tokenColour(levelToken(level));
}

export function chooseTheme(choice: ThemeChoice): void {
  remember('theme', choice);
  void call('app.setTheme', choice);
  applyTheme(choice);
}

export function restoreTheme(): void {
  applyTheme(recall<ThemeChoice>('theme') ?? 'dark');
  systemIsDark.addEventListener('change', () => applyTheme(useTheme.getState().choice));
}

function applyTheme(choice: ThemeChoice): void {
  const systemTheme = systemIsDark.matches ? 'dark' : 'light';
  const theme = choice === 'system' ? systemTheme : choice;
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ choice, theme });
}

function levelToken(level: number): `--${string}` {
  return `--level-${((level - 1) % LEVEL_COLOURS) + 1}`;
}
