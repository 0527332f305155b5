import { BookOpen, House } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortcutText } from '../commands/shortcuts';
import { chooseWorkspace, useCurrentWorkspace } from './current-workspace';
import { CONTENTS, closeHelp, showHelp, useHelp } from './help';
import { useWelcome } from './welcome';
import { WORKSPACES } from './workspaces';

/** The strip at the window's left edge, which chooses the workspace and leads to the manual and the welcome page. */
export function Rail(): ReactNode {
  const current = useCurrentWorkspace((state) => state.workspace);
  const isHelpOpen = useHelp(({ visited }) => visited.length > 0);
  return (
    <div className="rail">
      <fieldset aria-label="Workspace">
        {WORKSPACES.map(({ id, title, icon: Icon, summary, shortcut }) => (
          <label key={id} className="rail-item" title={`${summary} (${shortcutText(shortcut)})`}>
            <input
              type="radio"
              name="workspace"
              value={id}
              checked={id === current.id}
              onChange={() => chooseWorkspace(id)}
            />
            <Icon size={18} />
            {title}
          </label>
        ))}
      </fieldset>
      <button
        type="button"
        className="rail-item"
        aria-pressed={isHelpOpen}
        onClick={() => (isHelpOpen ? closeHelp() : showHelp(CONTENTS))}
      >
        <BookOpen size={18} />
        Manual
      </button>
      <button type="button" className="rail-item" onClick={() => useWelcome.setState({ isAskedFor: true })}>
        <House size={18} />
        Home
      </button>
    </div>
  );
}
