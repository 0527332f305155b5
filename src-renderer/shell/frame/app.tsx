import './frame.css';
import type { ReactNode } from 'react';
import { useWelcome } from '../../panels/welcome/store';
import { WelcomePage } from '../../panels/welcome/welcome-page';
import { Dialogs } from '../ui/dialog';
import { Toasts } from '../ui/toast';
import { appliesTo } from '../workspace/kinds';
import { useWorkspace } from '../workspace/store';
import { Dock } from './dock';
import { StatusBar, type StatusItem } from './status-bar';

export function App({ statusItems }: { statusItems: StatusItem[] }): ReactNode {
  const root = useWorkspace((state) => state.root);
  const kind = useWorkspace((state) => state.kind);
  const showsWelcome = useWelcome(({ isStarting, isAskedFor }) => isAskedFor || (!root && !isStarting));
  return (
    <div className="frame">
      <main>
        <div className="frame-dock" inert={showsWelcome}>
          {root && <Dock key={`${kind} ${root}`} />}
        </div>
        {showsWelcome && <WelcomePage />}
      </main>
      <StatusBar items={statusItems.filter((item) => appliesTo(item, kind))} />
      <Dialogs />
      <Toasts />
    </div>
  );
}
