import { type KeyboardEvent, type ReactNode, useCallback, useMemo } from 'react';
import type { GraphView } from '../../../src-main/engine/tools/graph/explorer/views';
import { type CanvasControls, GraphCanvas } from './canvas/graph-canvas';
import { LegendView } from './canvas/legend-view';
import { subjectOf } from './canvas/subject';
import { SelectionBar } from './drawer/state-view';
import { legendOf } from './drawing/legend';
import { type Direction, neighbourOf } from './drawing/neighbours';
import type { Target } from './drawing/picture';
import { showGraphMenu } from './graph-menu';
import { expandState, revealAction, selectState, showPattern } from './model/exploring';
import { useGraph } from './model/store';

const DIRECTIONS: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The panel's graph, with its legend and the bar of the selected state. */
export function GraphStage({ view }: { view: GraphView }): ReactNode {
  const framing = useGraph((state) => state.framing);
  const showsLegend = useGraph((state) => state.showsLegend);
  const showsGroups = useGraph((state) => state.showsGroups) || view.highlighted !== undefined;
  const subject = useMemo(() => subjectOf(showsGroups ? view : { ...view, groups: [] }), [view, showsGroups]);
  const offer = useCallback((controls: CanvasControls | null) => {
    useGraph.setState({ camera: controls ?? undefined });
  }, []);
  return (
    <div className="graph-stage">
      <div className="graph-frame">
        <GraphCanvas
          ref={offer}
          subject={subject}
          framing={framing}
          label="State graph. Arrow keys select a state, and Enter expands it. Plus and minus zoom."
          onPick={pick}
          onMenu={(target, at) => void showGraphMenu(target, at)}
          onKeyDown={(event) => handleKey(view, event)}
        />
      </div>
      {view.selection && <SelectionBar selection={view.selection} />}
      {showsLegend && <LegendView entries={legendOf([subject.view], subject.palette)} />}
    </div>
  );
}

function pick(target: Target | undefined): void {
  if (!target) void selectState(undefined);
  else if ('link' in target) revealAction(target.link.lines[0]);
  else if ('group' in target) void showPattern(target.group.row);
  else if (target.node.state !== undefined) void expandState(target.node.state);
  else if (target.node.opens !== undefined) void selectState(target.node.opens);
  else useGraph.setState({ drawer: 'patterns' });
}

function handleKey(view: GraphView, event: KeyboardEvent): void {
  const selected = view.nodes.find(({ marks }) => marks.includes('selected'));
  const direction = DIRECTIONS[event.key];
  if (direction) {
    const next = selected && neighbourOf(view, selected, direction);
    void selectState(next?.state ?? next?.opens ?? 0);
  } else if (event.key === 'Enter' && view.selection) void expandState(view.selection.state);
  else if (event.key === 'Escape' && view.selection) void selectState(undefined);
  else return;
  event.preventDefault();
}
