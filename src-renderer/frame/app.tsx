import './frame.css';
import type { ReactNode } from 'react';
import { Dialogs } from '../ui/dialog';
import { Toasts } from '../ui/toast';
import { useWorkspace } from '../workspace/store';
import Dock from './dock';
import { StatusBar, type StatusItem } from './status-bar';

export function App({ statusItems }: { statusItems: StatusItem[] }): ReactNode {
  const root = useWorkspace((state) => state.root);
  return (
    <div className="frame">
      <main>
        <div className="frame-dock">{root && <Dock key={root} />}</div>
      </main>
      <StatusBar items={statusItems} />
      <Dialogs />
      <Toasts />
    </div>
  );
}
