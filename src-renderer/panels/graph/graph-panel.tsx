import { Workflow } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import { runCommand } from '../../shell/commands/registry';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { Banner, Button, EmptyState } from '../../shell/ui/kit';
import { DrawerView } from './drawer/drawer';
import { GraphFooter } from './graph-footer';
import { GraphStage } from './graph-stage';
import { GraphToolbar } from './graph-toolbar';
import { follow, generateGraph, refresh } from './model/generating';
import { useGraph } from './model/store';
import './graph.css';

export default function GraphPanel({ visible }: PanelProps): ReactNode {
  const view = useGraph((state) => state.view);
  useEffect(() => (visible ? watchWorld() : undefined), [visible]);
  return (
    <div className="graph-panel">
      <GraphToolbar />
      <Notices />
      {view ? (
        <div className="graph-body">
          <GraphStage view={view} />
          <DrawerView view={view} visible={visible} />
        </div>
      ) : (
        <NoGraph />
      )}
      <GraphFooter />
    </div>
  );
}

function watchWorld(): () => void {
  refresh();
  const endings = [
    useWorld.subscribe((now, before) => {
      const hasMoved = now.moment !== before.moment || now.status?.revision !== before.status?.revision;
      const isOther = now.runKey !== before.runKey || now.world !== before.world;
      const { following, settings, view } = useGraph.getState();
      const followsSelection = following && settings.agent === undefined && view?.agent !== undefined;
      if (followsSelection && now.selectedObject !== before.selectedObject) refresh();
      if (hasMoved || isOther || now.status?.level !== before.status?.level) refresh();
    }),
    useWorkspace.subscribe((now, before) => {
      if (now.source !== before.source && !useGraph.getState().following) refresh();
    }),
  ];
  return () => {
    for (const end of endings) end();
  };
}

function Notices(): ReactNode {
  const fault = useGraph((state) => state.view && state.fault);
  const conditionFault = useGraph((state) => state.conditionFault);
  const isStale = useGraph((state) => state.isStale && !state.following);
  const view = useGraph((state) => state.view);
  const hasTrips = useWorld((state) => view && state.world?.levels.at(view.level - 1)?.isErrandLevel);
  return (
    <>
      {view?.agent !== undefined && (
        <p className="graph-scope muted">
          What <strong>{view.agent}</strong> can do while the others are held still.
          {hasTrips && ' Trips lead only to places with something to do.'}
        </p>
      )}
      {fault && <Banner tone="error">{fault}</Banner>}
      {conditionFault && <Banner tone="error">{conditionFault}</Banner>}
      {isStale && (
        <Banner tone="warning" actions={<Button onClick={() => void generateGraph()}>Generate Again</Button>}>
          The project has changed since this graph was generated.
        </Banner>
      )}
    </>
  );
}

function NoGraph(): ReactNode {
  const hasWorld = useWorld((state) => state.world !== undefined);
  const isWorking = useGraph((state) => state.work !== undefined);
  const fault = useGraph((state) => state.fault);
  if (!hasWorld) return <NoWorld icon={Workflow} />;
  if (isWorking && !fault) return <EmptyState icon={Workflow} title="Finding the states…" />;
  const actions = (
    <>
      <Button onClick={() => follow()}>Follow the World</Button>
      <Button onClick={() => void runCommand('graph.generate')}>Generate a Graph…</Button>
    </>
  );
  return (
    <EmptyState icon={Workflow} title={fault ? 'No graph is drawn' : 'No graph yet'} action={actions}>
      {fault ? (
        <span role="alert">{fault}</span>
      ) : (
        'See the states around the current one, or generate all of them to a depth.'
      )}
    </EmptyState>
  );
}
