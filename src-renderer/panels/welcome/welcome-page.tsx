import './welcome.css';
import { ArrowLeft, FileCode, FolderOpen, Plus, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Result } from '../../../src-main/contract/contract';
import type { RecentProject, Starter } from '../../../src-main/contract/welcome';
import { call } from '../../shell/bridge/call';
import { shortcutText } from '../../shell/commands/shortcuts';
import { useWelcome } from '../../shell/frame/welcome';
import { useWorkspace } from '../../shell/project/store';
import { levelCss } from '../../shell/theme/theme';
import { Button, IconButton, LevelBadge } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { KINDS } from './kinds';
import { chooseAndOpen, newProject, openExample, openPath } from './opening';

export function WelcomePage(): ReactNode {
  const folderName = useWorkspace((state) => state.folderName);
  const [lists, setLists] = useState<Result<'welcome.list'>>();
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    first.current?.focus();
    call('welcome.list').then(setLists, showError);
  }, []);
  const forget = (path: string): void =>
    void call('welcome.forget', { path })
      .then(() => call('welcome.list'))
      .then(setLists, showError);
  const back = (): void => useWelcome.setState({ isAskedFor: false });
  return (
    <section className="welcome" aria-label="Welcome" onKeyDown={({ key }) => key === 'Escape' && back()}>
      {folderName && (
        <Button className="welcome-back" variant="quiet" icon={ArrowLeft} onClick={back}>
          Back to {folderName}
        </Button>
      )}
      <div className="welcome-content">
        <header>
          <Mark />
          <div>
            <h1>Alibi Studio</h1>
            <p className="muted">Run a world at the cheapest level that an observer cannot tell from the finest.</p>
          </div>
        </header>
        <div className="welcome-actions">
          <Button ref={first} variant="primary" icon={Plus} onClick={newProject}>
            New Project…
          </Button>
          <Button icon={FolderOpen} onClick={() => chooseAndOpen('folder')}>
            Open Folder…
          </Button>
          <Button icon={FileCode} onClick={() => chooseAndOpen('file')}>
            Open File…
          </Button>
          <span className="muted">or drop a folder, an alibi.json or a .pddl file here</span>
        </div>
        <div>
          <h2>
            Examples <small>open as copies</small>
          </h2>
          <div className="welcome-kinds">
            {KINDS.map(({ kind, title, icon: Icon, summary }) => (
              <section key={kind} className="welcome-kind" aria-label={title}>
                <h3>
                  <Icon size={14} /> {title} <small className="truncate">{summary}</small>
                </h3>
                <div className="welcome-examples">
                  {lists?.examples.map(
                    (example) => example.kind === kind && <ExampleCard key={example.id} example={example} />,
                  )}
                </div>
              </section>
            ))}
          </div>
        </div>
        <div>
          <h2>Recent</h2>
          {lists?.recent.length === 0 && <p className="muted">Projects that you open are listed here.</p>}
          {lists?.recent.map((project) => (
            <RecentRow key={project.path} project={project} onForget={() => forget(project.path)} />
          ))}
        </div>
        <footer className="muted">
          <kbd>{shortcutText('Mod+Shift+P')}</kbd> all commands
        </footer>
      </div>
    </section>
  );
}

/** The logo, which shows one journey at three levels of detail. */
function Mark(): ReactNode {
  const paths = ['M6 10H46', 'M6 26l20-5 20 5', 'M6 42l10-6 10 6 10-6 10 6'];
  return (
    <svg
      width="56"
      height="56"
      viewBox="0 0 52 52"
      aria-hidden="true"
      fill="none"
      strokeWidth="5"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {paths.map((path, index) => (
        <path key={path} d={path} stroke={levelCss(index + 1)} />
      ))}
    </svg>
  );
}

function ExampleCard({ example: { id, name, description, levels } }: { example: Starter }): ReactNode {
  return (
    <button type="button" className="welcome-card" title={description} onClick={() => openExample(id)}>
      <span className="welcome-card-title">
        <strong className="truncate">{name}</strong>
        {Array.from({ length: levels }, (_, index) => index + 1).map((level) => (
          <LevelBadge key={level} level={level} />
        ))}
      </span>
      <span className="muted">{description}</span>
    </button>
  );
}

function RecentRow({
  project: { path, name, unsavedFiles },
  onForget,
}: {
  project: RecentProject;
  onForget(): void;
}): ReactNode {
  return (
    <div className="welcome-recent">
      <button type="button" title={path} onClick={() => openPath(path)}>
        <span>
          <strong className="truncate">{name}</strong>
          {unsavedFiles > 0 && <em>unsaved text</em>}
        </span>
        <span className="welcome-path truncate">
          <bdi>{path}</bdi>
        </span>
      </button>
      <IconButton icon={X} label={`Remove ${name} from this list`} onClick={onForget} />
    </div>
  );
}
