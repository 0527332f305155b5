import type { ThemeChoice } from '../../../src-main/contract/app';
import { call } from '../bridge/call';
import type { Command } from '../commands/registry';
import { hasProject } from '../project/store';
import { chooseTheme, useTheme } from '../theme/theme';
import { chooseWorkspace, useCurrentWorkspace } from './current-workspace';
import { CONTENTS, showHelp, showHelpFor, TUTORIAL } from './help';
import { activePanelId, focusNextPanel, resetLayout, toggleMaximized } from './layout';
import { useWelcome } from './welcome';
import { WORKSPACES } from './workspaces';

const layout = { menu: 'View', group: 'v-layout', enabled: hasProject } as const;
const help = { menu: 'Help', group: 'b' } as const;
const zoom = { menu: 'View', group: 'x-zoom' } as const;
const panel = { menu: 'Go', group: 'z-panel', enabled: hasProject } as const;

const THEMES: [ThemeChoice, string][] = [
  ['dark', 'Dark Theme'],
  ['light', 'Light Theme'],
  ['system', 'System Theme'],
];

export default [
  ...WORKSPACES.map(
    ({ id, title, shortcut }): Command => ({
      id: `workspace.${id}`,
      title: `${title} Workspace`,
      menu: 'View',
      group: 'a-workspaces',
      shortcut,
      enabled: hasProject,
      checked: () => useCurrentWorkspace.getState().workspace.id === id,
      run() {
        useWelcome.setState({ isAskedFor: false });
        chooseWorkspace(id);
      },
    }),
  ),
  ...THEMES.map(
    ([choice, title]): Command => ({
      id: `theme.${choice}`,
      title,
      menu: 'View',
      group: 'w-theme',
      checked: () => useTheme.getState().choice === choice,
      run: () => chooseTheme(choice),
    }),
  ),
  {
    ...layout,
    id: 'layout.maximise',
    title: 'Maximise or Restore Panel',
    shortcut: 'Mod+Shift+Enter',
    run: toggleMaximized,
  },
  { ...layout, id: 'layout.reset', title: 'Reset Layout', run: resetLayout },
  { ...panel, id: 'layout.next', title: 'Next Panel', shortcut: 'F6', run: () => focusNextPanel(1) },
  { ...panel, id: 'layout.previous', title: 'Previous Panel', shortcut: 'Shift+F6', run: () => focusNextPanel(-1) },
  { ...zoom, id: 'window.zoomIn', title: 'Zoom In', shortcut: 'Mod+=', run: () => call('app.perform', 'zoom-in') },
  { ...zoom, id: 'window.zoomOut', title: 'Zoom Out', shortcut: 'Mod+-', run: () => call('app.perform', 'zoom-out') },
  {
    ...zoom,
    id: 'window.zoomReset',
    title: 'Actual Size',
    shortcut: 'Mod+0',
    run: () => call('app.perform', 'zoom-reset'),
  },
  {
    ...zoom,
    id: 'window.fullScreen',
    title: 'Full Screen',
    shortcut: 'F11',
    run: () => call('app.perform', 'full-screen'),
  },
  {
    id: 'app.quit',
    title: 'Quit',
    menu: 'File',
    group: 'z',
    shortcut: 'Mod+Q',
    run: () => call('app.perform', 'quit'),
  },
  { ...help, id: 'help.panel', title: 'Help for This Panel', shortcut: 'F1', run: () => showHelpFor(activePanelId()) },
  { ...help, id: 'help.manual', title: 'Manual', run: () => showHelp(CONTENTS) },
  { ...help, id: 'help.tutorial', title: 'Tutorial', run: () => showHelp(TUTORIAL) },
  { id: 'app.about', title: 'About Alibi Studio', menu: 'Help', group: 'z', run: () => call('app.perform', 'about') },
] satisfies Command[];
