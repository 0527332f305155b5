import { type ReactNode, useEffect, useState } from 'react';
import type { Starter } from '../../../src-main/contract/welcome';
import { call } from '../../shell/bridge/call';
import { openingIn } from '../../shell/frame/current-workspace';
import { useWelcome } from '../../shell/frame/welcome';
import { Button } from '../../shell/ui/kit';
import { askText } from '../../shell/ui/text-dialog';
import { showError } from '../../shell/ui/toast';
import { openProject } from '../../shell/workspace/project';
import { KINDS } from './kinds';

/** Opens a project. If that fails, it tells the user and leaves the open project as it is. */
export async function openPath(path: string | undefined): Promise<void> {
  if (path === undefined) return;
  await openProject(path).then(() => useWelcome.setState({ isAskedFor: false }), showError);
}

export async function chooseAndOpen(kind: 'folder' | 'file'): Promise<void> {
  await openPath(await call('welcome.choose', { kind }));
}

export async function openExample(id: string): Promise<void> {
  const path = await call('welcome.copy', { id }).catch(showError);
  await openingIn('watch', () => openPath(path));
}

export async function newProject(): Promise<void> {
  const { templates } = await call('welcome.list');
  let [{ id }] = templates;
  let path: string | undefined;
  const submit = async (name: string): Promise<void> => {
    path = await call('welcome.copy', { id, name });
  };
  await askText({
    title: 'New project',
    label: 'Name',
    initial: 'My World',
    verb: 'Create',
    details: <NewProjectDetails templates={templates} onChoose={(template) => ({ id } = template)} />,
    submit,
  });
  await openingIn('write', () => openPath(path));
}

function NewProjectDetails({
  templates,
  onChoose,
}: {
  templates: Starter[];
  onChoose(template: Starter): void;
}): ReactNode {
  const [chosen, setChosen] = useState(templates[0]);
  const choose = (template: Starter): void => {
    setChosen(template);
    onChoose(template);
  };
  const [folder, setFolder] = useState('');
  useEffect(() => void projectsFolder().then(setFolder, showError), []);
  const change = (): void => void call('welcome.chooseProjectsFolder').then(projectsFolder).then(setFolder, showError);
  return (
    <>
      <fieldset className="welcome-templates" aria-label="Kind of world">
        {templates.map((template) => {
          const { title, icon } = KINDS.find(({ kind }) => kind === template.kind) ?? KINDS[0];
          const isAlone = templates.every((other) => other === template || other.kind !== template.kind);
          return (
            <Button key={template.id} icon={icon} aria-pressed={template === chosen} onClick={() => choose(template)}>
              {isAlone ? title : template.name}
            </Button>
          );
        })}
      </fieldset>
      <p className="muted">{chosen.description}</p>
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
