import { type ReactNode, useEffect, useState } from 'react';
import { call } from '../bridge/call';
import { Button } from '../ui/kit';
import { askText } from '../ui/text-dialog';
import { showError } from '../ui/toast';
import { openProject } from '../workspace/project';
import { useWelcome } from './store';

const TEMPLATE = 'templates/village';

/** Reports its own failure, and leaves the project that is open as it is. */
export async function openPath(path: string | undefined): Promise<void> {
  if (path === undefined) return;
  await openProject(path).then(() => useWelcome.setState({ isAskedFor: false }), showError);
}

export async function chooseAndOpen(kind: 'folder' | 'file'): Promise<void> {
  await openPath(await call('welcome.choose', { kind }));
}

export async function openExample(id: string): Promise<void> {
  await openPath(await call('welcome.copy', { id }).catch(showError));
}

export async function newProject(): Promise<void> {
  let path: string | undefined;
  const submit = async (name: string): Promise<void> => {
    path = await call('welcome.copy', { id: TEMPLATE, name });
  };
  await askText({
    title: 'New project',
    label: 'Name',
    initial: 'My World',
    verb: 'Create',
    details: <NewProjectDetails />,
    submit,
  });
  await openPath(path);
}

function NewProjectDetails(): ReactNode {
  const [folder, setFolder] = useState('');
  useEffect(() => void projectsFolder().then(setFolder, showError), []);
  const change = (): void => void call('welcome.chooseProjectsFolder').then(projectsFolder).then(setFolder, showError);
  return (
    <>
      <p className="muted">It starts as a small village that already runs, with one level for you to change.</p>
      <div className="welcome-location">
        <span className="muted">
          In <span className="selectable">{folder}</span>
        </span>
        <Button onClick={change}>Change…</Button>
      </div>
    </>
  );
}

async function projectsFolder(): Promise<string> {
  return (await call('welcome.list')).projectsFolder;
}
