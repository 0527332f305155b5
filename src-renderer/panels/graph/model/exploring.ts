/** What the designer does with the graph on show. */
import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { jumpTo } from '../../../run/directing';
import { type CallOptions, call } from '../../../shell/bridge/call';
import { showError } from '../../../shell/ui/toast';
import { revealPlace } from '../../../shell/workspace/edits';
import { type Drawer, type GraphState, useGraph } from './store';
import { inOrder } from './worker-link';

/** Queues work on the graph. It is dropped if another graph is on show by the time that it would start. */
function explore(label: string, work: (options: CallOptions) => Promise<Partial<GraphState>>): Promise<void> {
  const { generation } = useGraph.getState();
  return inOrder(label, async (options) => {
    const now = useGraph.getState();
    if (now.view && now.generation === generation) useGraph.setState(await work(options));
  }).catch(showError);
}

function framed(view: GraphView, states: (number | string)[]): Partial<GraphState> {
  return { view, framing: { ids: states.map(String), readable: true, onlyIfNeeded: true } };
}

export function selectState(state: number | undefined): Promise<void> {
  return explore('Selecting', async () => {
    const view = await call('graph.select', { state });
    return state === undefined ? { view } : framed(view, [state]);
  });
}

/** Selects a state and leaves the camera alone. */
export function markState(state: number): Promise<void> {
  return explore('Selecting', async () => ({ view: await call('graph.select', { state }) }));
}

/** Selects a state and shows those that follow it. */
export function expandState(state: number): Promise<void> {
  return explore('Expanding', async () => {
    const view = await call('graph.expand', { state });
    const next = view.links.filter(({ source, marks }) => source === String(state) && marks.includes('primary'));
    return framed(view, [state, ...next.map(({ target }) => target)]);
  });
}

export function showPath(state: number): Promise<void> {
  return explore('Finding a shortest path', async (options) => {
    const view = await call('graph.path', { state }, options);
    const onPath = view.nodes.filter(({ marks }) => marks.includes('path')).map(({ id }) => id);
    return { view, framing: { ids: [String(state), ...onPath] }, drawer: 'state' };
  });
}

export function findStates(condition: string): Promise<void> {
  useGraph.setState({ condition });
  return explore('Finding states', async (options) => {
    const { view, fault } = await call('graph.find', { condition }, options);
    return { ...framed(view, view.matches?.states.slice(0, 1) ?? []), conditionFault: fault };
  });
}

export function stepThroughMatches(step: 1 | -1): Promise<void> {
  const { matches, selection } = useGraph.getState().view ?? {};
  const states = matches?.states ?? [];
  const index = states.indexOf(selection?.state ?? -1);
  return selectState(states.at(index < 0 ? Math.min(step, 0) : (index + step) % states.length));
}

export function jumpToState(state: number): Promise<void> {
  return explore('Jumping', async () => {
    await jumpTo(await call('graph.snapshot', { state }));
    return {};
  });
}

export function toggleDrawer(drawer: Drawer): void {
  useGraph.setState((state) => ({ drawer: state.drawer === drawer ? undefined : drawer }));
}

export function countStatistics(): Promise<void> {
  return explore('Counting', async (options) => ({ statistics: await call('graph.statistics', undefined, options) }));
}

export function findPatterns(): Promise<void> {
  return explore('Finding patterns', async (options) => ({
    patterns: await call('graph.patterns', undefined, options),
  }));
}

function framingPatterns(view: GraphView): Partial<GraphState> {
  const ids = view.nodes.filter(({ marks }) => marks.includes('pattern')).map(({ id }) => id);
  return { view, framing: ids.length > 0 ? { ids } : {} };
}

export function highlightPattern(group: number | undefined, instance?: number): Promise<void> {
  return explore('Highlighting', async () => ({
    ...framingPatterns(await call('graph.highlight', { group, instance })),
    instance,
  }));
}

/** Highlights a pattern, and opens the list that has its macros. */
export function showPattern(group: number): Promise<void> {
  useGraph.setState({ drawer: 'patterns' });
  return highlightPattern(group);
}

export function collapsePattern(group: number, isCollapsed: boolean): Promise<void> {
  return explore('Collapsing', async () => framingPatterns(await call('graph.collapse', { group, isCollapsed })));
}

/** Shows an action's declaration in the editor. */
export function revealAction(name: string): void {
  const { levels, view } = useGraph.getState();
  const place = view && levels[view.level - 1]?.actions.find((action) => action.name === name)?.place;
  if (place) void revealPlace(place, { focus: false });
}
