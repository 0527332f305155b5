import './frame.css';
import { type ReactNode, Suspense } from 'react';
import { appliesTo } from '../project/kinds';
import { useWorkspace } from '../project/store';
import { Dialogs } from '../ui/dialog';
import { Toasts } from '../ui/toast';
import { Dock } from './dock';
import { useHelp } from './help';
import { Rail } from './rail';
import { StatusBar, type StatusItem } from './status-bar';
import { useWelcome } from './welcome';

interface AppProps {
  statusItems: StatusItem[];
  welcomePage: ReactNode;
  /** It is shown above the dock. */
  guide: ReactNode;
  /** It is shown beside the dock or the welcome page, while a page of it is open. */
  manual: ReactNode;
}

export function App({ statusItems, welcomePage, guide, manual }: AppProps): ReactNode {
  const showsManual = useHelp(({ visited }) => visited.length > 0);
  const root = useWorkspace((state) => state.root);
  const kind = useWorkspace((state) => state.kind);
  const showsWelcome = useWelcome(({ isStarting, isAskedFor }) => isAskedFor || (!root && !isStarting));
  return (
    <div className="frame">
      <div className="frame-body">
        <main>
          {root && (
            <div className="frame-project" inert={showsWelcome}>
              <Rail />
              {guide}
              <div className="frame-dock">
                <Dock key={`${kind} ${root}`} />
              </div>
            </div>
          )}
          {showsWelcome && welcomePage}
        </main>
        {showsManual && <Suspense>{manual}</Suspense>}
      </div>
      <StatusBar items={statusItems.filter((item) => appliesTo(item, kind))} />
      <Dialogs />
      <Toasts />
    </div>
  );
}
