import type { ThemeChoice } from '../../../src-main/contract/app';
import type { Command } from '../commands/registry';
import { chooseTheme, useTheme } from './theme';

const TITLES: [ThemeChoice, string][] = [
  ['dark', 'Dark Theme'],
  ['light', 'Light Theme'],
  ['system', 'System Theme'],
];

export default TITLES.map(
  ([choice, title]): Command => ({
    id: `theme.${choice}`,
    title,
    menu: 'View',
    group: 'w-theme',
    checked: () => useTheme.getState().choice === choice,
    run: () => chooseTheme(choice),
  }),
);
