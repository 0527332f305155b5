/**
 * Decides which graph is on show: the states around the world's present one, or a graph that the designer asked for.
 */

import type { ProjectSource } from '../../../../src-main/engine/project/source/source';
import type { GraphRequest, GraphView, Trace } from '../../../../src-main/engine/tools/graph/explorer/views';
import { hasWorld, useWorld, type WorldState } from '../../../run/store';
import { counted } from '../../../run/wording';
import { type CallOptions, call, isStopped } from '../../../shell/bridge/call';
import { useWorkspace } from '../../../shell/project/store';
import { errorText } from '../../../shell/ui/toast';
import { actingAgent } from './acting';
import { type GraphSettings, NO_FINDINGS, useGraph } from './store';
import { inOrder, interrupt, loadProject } from './worker-link';

const AROUND = { maxStates: 5000, windowSize: 400, historySteps: 6 };
/** Until the designer chooses a depth, the graph of one agent goes as deep as can be read. */
const USUAL_EXTENT = { everybody: { depth: 1 }, oneAgent: { depth: 4, readableStates: 45 } };
const HISTORY_STEPS = 100;
/** A larger world is followed only once the designer has asked for that. */
const MOST_OBJECTS_UNASKED = 10_000;
/** A longer history is not traced, because the world would have to hand it over whole and be held up. */
const MOST_TRACED_TURNS = 2000;
/** While the world plays, the graph waits this many times as long as its last update took. */
const REST_FACTOR = 3;

/** What the graph on show was made from. */
let made: { source?: ProjectSource; key?: string } = {};
/** A level that cannot be followed, as one that is too large, is not tried again at every turn. */
let failed: { source?: ProjectSource; level: number; error: unknown } | undefined;
/** The project in which the designer has asked to follow the world. */
let askedIn: string | undefined;
let isRefreshDue = false;
let restedAt = 0;

export function isTooLongToTrace({ status }: WorldState): boolean {
  return (status?.turnCount ?? 0) > MOST_TRACED_TURNS;
}

async function traceAt({ level, agent }: Pick<GraphView, 'level' | 'agent'>): Promise<Trace | undefined> {
  const { moment, world } = useWorld.getState();
  if (agent !== undefined || isTooLongToTrace(useWorld.getState())) return undefined;
  return world && level <= world.levels.length ? { moment, trail: await call('world.trail', { level }) } : undefined;
}

async function generate(request: GraphRequest, options: CallOptions): Promise<GraphView> {
  const source = await loadProject();
  const shown = { trace: await traceAt(request), condition: useGraph.getState().condition };
  made = {};
  try {
    await call('graph.generate', request, options);
    // This call cannot be stopped, because a generation that was stopped still has a graph to show.
    const view = await call('graph.trace', shown);
    made = { source, key: JSON.stringify(request) };
    return view;
  } catch (error) {
    useGraph.setState(NO_FINDINGS);
    throw error;
  }
}

function putOnShow(view: GraphView): void {
  const isStale = made.source !== useWorkspace.getState().source;
  useGraph.setState(({ generation }) => ({ ...NO_FINDINGS, view, framing: {}, isStale, generation: generation + 1 }));
}

async function retrace(view: GraphView): Promise<void> {
  useGraph.setState({ view: await call('graph.trace', { trace: await traceAt(view) }) });
}

async function followWorld(options: CallOptions): Promise<void> {
  const { followDepth, settings, view: shown } = useGraph.getState();
  const { source } = useWorkspace.getState();
  if (failed && failed.source === source && failed.level === useWorld.getState().status?.level) throw failed.error;
  const objects = useWorld.getState().scene?.objects.length ?? 0;
  if (objects > MOST_OBJECTS_UNASKED && askedIn !== useWorkspace.getState().root)
    throw new Error(
      `With ${counted(objects, 'object')}, each graph takes many seconds, so this one waits until you ask for it.`,
    );
  const start = await call('world.snapshot', { moment: useWorld.getState().moment });
  const agent = actingAgent(settings.agent, start.level);
  const extent = followDepth ? { depth: followDepth } : USUAL_EXTENT[agent === undefined ? 'everybody' : 'oneAgent'];
  const { oneAgent, ignore } = settings;
  const request = { ...AROUND, ...extent, level: start.level, start, agent, oneAgent, ignore };
  if (shown && made.source === (await loadProject()) && made.key === JSON.stringify(request)) return retrace(shown);
  const { runKey } = useWorld.getState();
  try {
    putOnShow(await generate(request, options));
  } catch (error) {
    if (!isStopped(error) && runKey === useWorld.getState().runKey) failed = { source, level: start.level, error };
    throw error;
  }
}

/** Shows a failure of the work in the panel, unless the run has changed meanwhile. Another refresh then follows. */
function showingFaults(label: string, work: (options: CallOptions) => Promise<void>): Promise<void> {
  return inOrder(label, async (options) => {
    const { runKey } = useWorld.getState();
    try {
      await work(options);
      useGraph.setState({ fault: undefined });
    } catch (error) {
      if (!isStopped(error) && runKey === useWorld.getState().runKey) useGraph.setState({ fault: errorText(error) });
    }
  });
}

/** Brings the graph up to date with the world. Calls that come while one waits are merged. */
export function refresh(): void {
  if (isRefreshDue) return;
  isRefreshDue = true;
  const update = async (options: CallOptions): Promise<void> => {
    isRefreshDue = false;
    const began = performance.now();
    const { following, view } = useGraph.getState();
    if (following && hasWorld()) await followWorld(options);
    else if (!following && view) {
      if (made.source === useWorkspace.getState().source) await retrace(view);
      else useGraph.setState({ isStale: true });
    }
    restedAt = performance.now() + REST_FACTOR * (performance.now() - began);
  };
  const rest = useWorld.getState().playing ? restedAt - performance.now() : 0;
  setTimeout(() => void showingFaults('Following the world', update), rest);
}

export function generateGraph(settings: GraphSettings = useGraph.getState().settings): Promise<void> {
  interrupt();
  useGraph.setState({ settings, following: false });
  return showingFaults('Generating', async (options) => {
    const { from, level = useWorld.getState().status?.level ?? 1, ...rest } = settings;
    const start = from === 'current' ? await call('world.snapshot', { moment: useWorld.getState().moment }) : undefined;
    const request = { ...rest, start, level: start?.level ?? level, historySteps: HISTORY_STEPS };
    putOnShow(await generate({ ...request, agent: actingAgent(settings.agent, request.level) }, options));
  });
}

export function follow(followDepth = useGraph.getState().followDepth): void {
  interrupt();
  failed = undefined;
  askedIn = useWorkspace.getState().root;
  useGraph.setState({ following: true, followDepth });
  refresh();
}

/** Lets one agent act, or `EVERYBODY`, and shows the graph again. */
export function chooseAgent(agent: string): void {
  const settings = { ...useGraph.getState().settings, agent };
  useGraph.setState({ settings, followDepth: undefined });
  if (useGraph.getState().following) follow();
  else void generateGraph(settings);
}

/** Forgets the graph when another project is opened. */
export function closeGraph(): void {
  interrupt();
  useGraph.setState(({ generation }) => ({ ...useGraph.getInitialState(), generation: generation + 1 }), true);
  // The work that was stopped may still deliver a graph.
  void inOrder('Closing the graph', async () => useGraph.setState(NO_FINDINGS));
}
