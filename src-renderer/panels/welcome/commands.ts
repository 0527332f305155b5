import { call } from '../../shell/bridge/call';
import { pick } from '../../shell/commands/picker';
import type { Command } from '../../shell/commands/registry';
import { useWelcome } from '../../shell/frame/welcome';
import { hasProject } from '../../shell/project/store';
import { closeProject } from '../../shell/workspace/project';
import { takeFirstSteps } from './first-steps';
import { chooseAndOpen, newProject, openExample, openPath } from './opening';

async function pickRecent(): Promise<void> {
  const { recent } = await call('welcome.list');
  await openPath(
    await pick(
      'Open a recent project',
      recent.map(({ path, name }) => ({ id: path, title: name, detail: path })),
    ),
  );
}

async function pickExample(): Promise<void> {
  const { examples } = await call('welcome.list');
  const id = await pick(
    'Open a copy of an example',
    examples.map(({ id, name, description }) => ({ id, title: name, detail: description })),
  );
  if (id) await openExample(id);
}

const open = { menu: 'File', group: 'b-open' } as const;

export default [
  { id: 'project.new', title: 'New Project…', menu: 'File', group: 'a', shortcut: 'Mod+Shift+N', run: newProject },
  { ...open, id: 'project.openFolder', title: 'Open Folder…', shortcut: 'Mod+O', run: () => chooseAndOpen('folder') },
  { ...open, id: 'project.openFile', title: 'Open File…', shortcut: 'Mod+Alt+O', run: () => chooseAndOpen('file') },
  { ...open, id: 'project.openRecent', title: 'Open Recent…', shortcut: 'Mod+R', run: pickRecent },
  { ...open, id: 'project.openExample', title: 'Open Example…', run: pickExample },
  {
    id: 'project.close',
    title: 'Close Project',
    menu: 'File',
    group: 'y-close',
    enabled: hasProject,
    run: closeProject,
  },
  {
    id: 'welcome.show',
    title: 'Welcome',
    menu: 'Help',
    group: 'a',
    run: () => useWelcome.setState({ isAskedFor: true }),
  },
  {
    id: 'welcome.firstSteps',
    title: 'See a First Alibi',
    menu: 'Help',
    group: 'a',
    run: async () => takeFirstSteps(await call('welcome.copy', { id: 'examples/rovers' })),
  },
] satisfies Command[];
