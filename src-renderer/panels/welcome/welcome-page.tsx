import './welcome.css';
import { ArrowLeft, BookOpen, FileCode, FolderOpen, GraduationCap, Plus, ScanSearch, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Result } from '../../../src-main/contract/contract';
import type { RecentProject, Starter } from '../../../src-main/contract/welcome';
import { call } from '../../shell/bridge/call';
import { runCommand } from '../../shell/commands/registry';
import { shortcutText } from '../../shell/commands/shortcuts';
import { useWelcome } from '../../shell/frame/welcome';
import { summaryOf } from '../../shell/project/settings';
import { useWorkspace } from '../../shell/project/store';
import { levelCss } from '../../shell/theme/theme';
import { Button, IconButton, LevelBadge } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { KINDS } from './kinds';
import { chooseAndOpen, newProject, openExample, openPath } from './opening';
import { pictureOf } from './pictures';
import { RunningGames } from './running-games';

const LESSONS = [
  { command: 'welcome.firstSteps', title: 'See a first alibi', icon: ScanSearch },
  { command: 'help.tutorial', title: 'Follow the tutorial', icon: GraduationCap },
  { command: 'help.manual', title: 'Read the manual', icon: BookOpen },
];

export function WelcomePage(): ReactNode {
  const projectName = useWorkspace((state) => summaryOf(state).name ?? state.folderName);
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
      <div className="welcome-side">
        <header>
          <Mark />
          <h1>Alibi Studio</h1>
        </header>
        <p className="muted">
          Build worlds that save computing by running in detail only where somebody looks. When an observer comes
          closer, the engine makes up an alibi: the detailed past that must have happened.
        </p>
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
          <small className="muted">Or drop a folder, an alibi.json or a .pddl file here.</small>
        </div>
        <RunningGames />
        <div>
          <h2>Learn</h2>
          {LESSONS.map(({ command, title, icon }) => (
            <Button
              key={command}
              className="welcome-lesson"
              variant="quiet"
              icon={icon}
              onClick={() => runCommand(command)}
            >
              {title}
            </Button>
          ))}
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
      <div className="welcome-gallery">
        <header>
          <h2>
            Examples <small>open as copies</small>
          </h2>
          {projectName && (
            <Button icon={ArrowLeft} onClick={back}>
              Back to {projectName}
            </Button>
          )}
        </header>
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
    </section>
  );
}

/** The logo, which shows one journey at three levels of detail. */
function Mark(): ReactNode {
  const paths = ['M6 10H46', 'M6 26l20-5 20 5', 'M6 42l10-6 10 6 10-6 10 6'];
  return (
    <svg
      width="40"
      height="40"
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
      <img src={pictureOf(id)} alt="" draggable={false} />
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
