import cytoscape, { type Core, type EventObject, type NodeSingular } from 'cytoscape';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { useTheme } from '../../../shell/theme/theme';
import { expandState, revealAction, selectState } from '../model/exploring';
import { useGraph } from '../model/store';
import { frame, pngOf, zoomBy } from './camera';
import { showElements } from './elements';
import { distanceAt, stylesheet } from './style';
import { svgOf } from './svg';

const RESTYLE_AFTER_MS = 80;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Canvas({ view }: { view: GraphView }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [cy, setCy] = useState<Core>();
  const [distance, setDistance] = useState(1);
  const theme = useTheme((state) => state.theme);
  const framing = useGraph((state) => state.framing);
  const generation = useGraph((state) => state.generation);

  useEffect(() => (container.current ? mount(container.current, setCy) : undefined), []);
  useEffect(() => cy && watchDistance(cy, setDistance), [cy]);
  useEffect(() => void cy?.style(stylesheet(view.level, distance)), [cy, view.level, distance, theme]);
  useEffect(() => cy && offerCamera(cy, view.level, distance), [cy, view.level, distance]);
  useEffect(() => cy && show(cy, view, generation), [cy, view, generation]);
  useEffect(() => cy && frame(cy, framing), [cy, framing]);

  return (
    <div
      ref={container}
      className="graph-canvas"
      role="application"
      data-autofocus
      aria-label="State graph. Arrow keys select a state, and Enter expands it."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
      tabIndex={0}
      onPointerDown={({ currentTarget }) => currentTarget.focus()}
      onKeyDown={(event) => cy && handleKey(cy, event)}
    />
  );
}

function mount(container: HTMLElement, onReady: (cy: Core) => void): () => void {
  const cy = cytoscape({
    container,
    layout: { name: 'preset' },
    minZoom: 0.002,
    maxZoom: 2.5,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
  });
  cy.on('tap', ({ target }: EventObject) => {
    if (target === cy) void selectState(undefined);
    else if (target.isEdge()) revealAction(target.data('action'));
    else if (target.data('state') === undefined) useGraph.setState({ drawer: 'patterns' });
    else void expandState(target.data('state'));
  });
  cy.on('mouseover mouseout', 'node, edge', ({ target, type }: EventObject) => {
    const isOver = type === 'mouseover';
    target.toggleClass('hovered', isOver);
    container.title = isOver ? target.data('title') : '';
    container.style.cursor = isOver ? 'pointer' : '';
  });
  const stopWatching = keepFramed(cy, container);
  onReady(cy);
  return () => {
    stopWatching();
    cy.destroy();
  };
}

function watchDistance(cy: Core, onChange: (distance: number) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  cy.on('zoom', () => {
    clearTimeout(timer);
    timer = setTimeout(() => onChange(distanceAt(cy.zoom())), RESTYLE_AFTER_MS);
  });
  return () => clearTimeout(timer);
}

/**
 * Lets commands zoom the graph and export pictures of it. A picture has all its text, however far the panel is zoomed
 * out.
 */
function offerCamera(cy: Core, level: number, distance: number): () => void {
  const fromNear = <T,>(take: (cy: Core) => T): T => {
    cy.style(stylesheet(level, 1));
    const picture = take(cy);
    cy.style(stylesheet(level, distance));
    return picture;
  };
  useGraph.setState({
    camera: { png: () => fromNear(pngOf), svg: () => fromNear(svgOf), zoomBy: (factor) => zoomBy(cy, factor) },
  });
  return () => useGraph.setState({ camera: undefined });
}

/** A resized panel frames the same states again, unless the designer has moved the camera since. */
function keepFramed(cy: Core, container: HTMLElement): () => void {
  let leftFraming: unknown;
  cy.on('dragpan scrollzoom pinchzoom', () => {
    leftFraming = useGraph.getState().framing;
  });
  const observer = new ResizeObserver(() => {
    if (container.clientWidth === 0) return;
    cy.resize();
    const { framing } = useGraph.getState();
    if (framing !== leftFraming) frame(cy, framing);
  });
  observer.observe(container);
  return () => observer.disconnect();
}

/** Within one graph, a new layout leaves the selected state where it is on the screen. */
function show(cy: Core, view: GraphView, generation: number): void {
  const anchor = cy.getElementById(String(view.selection?.state ?? 0));
  const before = cy.scratch('generation') === generation && anchor.nonempty() && { ...anchor.renderedPosition() };
  cy.scratch('generation', generation);
  showElements(cy, view);
  if (!before || anchor.removed()) return;
  const after = anchor.renderedPosition();
  cy.panBy({ x: before.x - after.x, y: before.y - after.y });
}

function handleKey(cy: Core, event: KeyboardEvent): void {
  const selected = cy.nodes('.selected').first();
  const direction = DIRECTIONS[event.key];
  if (direction) void selectState(selected.empty() ? 0 : nearest(cy, selected, direction).data('state'));
  else if (event.key === 'Enter' && selected.nonempty()) void expandState(selected.data('state'));
  else if (event.key === 'Escape' && selected.nonempty()) void selectState(undefined);
  else return;
  event.preventDefault();
}

/** Returns the nearest state in a direction, or the same state if there is none. Up and down stay within one depth. */
function nearest(cy: Core, from: NodeSingular, [dx, dy]: [number, number]): NodeSingular {
  const { x, y } = from.position();
  const ahead = cy.nodes('[state]').filter((node) => {
    const at = node.position();
    return Math.sign(at.x - x) === dx && (dx !== 0 || Math.sign(at.y - y) === dy);
  });
  const linked = ahead.intersection(from.neighborhood());
  const choices = dx !== 0 && linked.nonempty() ? linked : ahead;
  return choices.empty()
    ? from
    : choices.nodes().min((node) => Math.hypot(node.position('x') - x, node.position('y') - y)).ele;
}
