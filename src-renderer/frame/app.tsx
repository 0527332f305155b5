import './frame.css';
import type { ReactNode } from 'react';
import { Dialogs } from '../ui/dialog';
import { Toasts } from '../ui/toast';
import { useWelcome } from '../welcome/store';
import { WelcomePage } from '../welcome/welcome-page';
import { useWorkspace } from '../workspace/store';
import { Dock } from './dock';
import { StatusBar, type StatusItem } from './status-bar';

export function App({ statusItems }: { statusItems: StatusItem[] }): ReactNode {
  const root = useWorkspace((state) => state.root);
  const showsWelcome = useWelcome(({ isStarting, isAskedFor }) => isAskedFor || (!root && !isStarting));
  return (
    <div className="frame">
      <main>
        <div className="frame-dock" inert={showsWelcome}>
          {root && <Dock key={root} />}
        </div>
        {showsWelcome && <WelcomePage />}
      </main>
      <StatusBar items={statusItems} />
      <Dialogs />
      <Toasts />
    </div>
  );
}
