import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { Button, IconButton } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { countStatistics, findPatterns, toggleDrawer } from '../model/exploring';
import { useGraph } from '../model/store';
import { PatternsView } from './patterns-view';
import { StateView } from './state-view';
import { StatisticsView } from './statistics-view';

const TITLES = { state: 'Selected state', statistics: 'Statistics', patterns: 'Patterns' };

export function DrawerView({ view, visible }: { view: GraphView; visible: boolean }): ReactNode {
  const drawer = useGraph((state) => state.drawer);
  const statistics = useGraph((state) => state.statistics);
  const patterns = useGraph((state) => state.patterns);
  const generation = useGraph((state) => state.generation);
  if (!drawer) return null;
  const pending = (work: () => Promise<void>): ReactNode =>
    visible && <Pending key={`${drawer} ${generation}`} work={work} />;
  return (
    <aside className="graph-drawer" aria-label={TITLES[drawer]}>
      <header>
        <h2>{TITLES[drawer]}</h2>
        <IconButton icon={X} label="Close" onClick={() => toggleDrawer(drawer)} />
      </header>
      <Scroller label="Details" className="graph-drawer-content">
        {drawer === 'state' && <StateView selection={view.selection} />}
        {drawer === 'statistics' &&
          (statistics ? <StatisticsView statistics={statistics} /> : pending(countStatistics))}
        {drawer === 'patterns' && (patterns ? <PatternsView rows={patterns} view={view} /> : pending(findPatterns))}
      </Scroller>
    </aside>
  );
}

/** Starts the work whose result will take its place, and offers to start it again if it was stopped. */
function Pending({ work }: { work(): Promise<void> }): ReactNode {
  const [hasEnded, setEnded] = useState(false);
  useEffect(() => {
    if (!hasEnded) void work().then(() => setEnded(true));
  }, [work, hasEnded]);
  return hasEnded ? <Button onClick={() => setEnded(false)}>Try Again</Button> : <p className="muted">Counting…</p>;
}
