import './frame.css';
import type { ReactNode } from 'react';
import { appliesTo } from '../project/kinds';
import { useWorkspace } from '../project/store';
import { Dialogs } from '../ui/dialog';
import { Toasts } from '../ui/toast';
import { Dock } from './dock';
import { StatusBar, type StatusItem } from './status-bar';
import { useWelcome } from './welcome';

export function App({ statusItems, welcomePage }: { statusItems: StatusItem[]; welcomePage: ReactNode }): ReactNode {
  const root = useWorkspace((state) => state.root);
  const kind = useWorkspace((state) => state.kind);
  const showsWelcome = useWelcome(({ isStarting, isAskedFor }) => isAskedFor || (!root && !isStarting));
  return (
    <div className="frame">
      <main>
        <div className="frame-dock" inert={showsWelcome}>
          {root && <Dock key={`${kind} ${root}`} />}
        </div>
        {showsWelcome && welcomePage}
      </main>
      <StatusBar items={statusItems.filter((item) => appliesTo(item, kind))} />
      <Dialogs />
      <Toasts />
    </div>
  );
}
