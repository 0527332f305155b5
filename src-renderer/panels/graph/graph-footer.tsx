import { Group, Maximize, Minus, Plus, Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GraphView } from '../../../src-main/engine/tools/graph/explorer/views';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { Button, IconButton, LevelBadge, Spacer, Spinner } from '../../shell/ui/kit';
import { ZOOM_STEP } from './canvas/graph-canvas';
import { isTooLongToTrace } from './model/generating';
import { type GraphSettings, useGraph } from './model/store';

const LIMITS = { states: 'budget reached', memory: 'out of memory', stopped: 'stopped' };

export function GraphFooter(): ReactNode {
  const view = useGraph((state) => state.view);
  const work = useGraph((state) => state.work);
  const settings = useGraph((state) => state.settings);
  const camera = useGraph((state) => state.camera);
  const showsLegend = useGraph((state) => state.showsLegend);
  const showsGroups = useGraph((state) => state.showsGroups);
  const isUntraced = useWorld(isTooLongToTrace);
  if (work) {
    return (
      <footer className="graph-footer">
        <Spinner />
        <span className="truncate">{work.label}</span>
        <Spacer />
        <Button onClick={work.stop}>Stop</Button>
      </footer>
    );
  }
  if (!view) return null;
  const summary =
    summaryOf(view, settings) + (isUntraced && view.agent === undefined ? ' · history too long to draw' : '');
  return (
    <footer className="graph-footer">
      <LevelBadge level={view.level} />
      <span className="truncate" title={summary}>
        {summary}
      </span>
      <Spacer />
      <IconButton
        icon={Group}
        label="Draw patterns as groups"
        pressed={showsGroups}
        onClick={() => useGraph.setState({ showsGroups: !showsGroups })}
      />
      <IconButton
        icon={Tags}
        label="Legend"
        pressed={showsLegend}
        onClick={() => useGraph.setState({ showsLegend: !showsLegend })}
      />
      <IconButton icon={Minus} label="Zoom out" onClick={() => camera?.zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={Plus} label="Zoom in" onClick={() => camera?.zoomBy(ZOOM_STEP)} />
      <IconButton icon={Maximize} label="Fit all shown states" onClick={() => useGraph.setState({ framing: {} })} />
    </footer>
  );
}

function summaryOf(view: GraphView, { oneAgent, ignore }: GraphSettings): string {
  const { states, edges, depth, limit, columns, hiddenLinks } = view;
  const shown = columns.reduce((sum, { kind, drawn }) => sum + (kind === 'depth' ? drawn : 0), 0);
  const extent = limit === undefined ? 'complete' : limit === 'depth' ? `to depth ${depth}` : LIMITS[limit];
  return [
    counted(states, 'state'),
    counted(edges, 'edge'),
    extent,
    shown < states && `${shown.toLocaleString('en-US')} shown`,
    hiddenLinks > 0 && `${counted(hiddenLinks, 'edge')} not drawn`,
    oneAgent && view.agent === undefined && 'one agent of each type',
    ignore.length > 0 && `without ${ignore.join(', ')}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
