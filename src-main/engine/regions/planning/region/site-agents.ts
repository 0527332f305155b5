import { editOf } from '../directing/turn-edits';
import { GroundedAgentReader } from '../grounded/agent-reader';
import { GroundedSimulation } from '../grounded/grounded-simulation';
import { LiftedAgentReader } from '../lifted/agent-reader';
import { LiftedSimulation } from '../lifted/lifted-simulation';
import { AgentTracker } from '../places/agent-tracker';
import type { AgentReader } from '../site/agent-reader';
import type { SiteRegion } from './site-region';

/** So many decisions take about a millisecond. */
const RUSH = 100;

/** Makes what follows the agents of a site. They go on from where an `earlier` tracker last showed them. */
export function trackerFor(region: SiteRegion, earlier?: AgentTracker): AgentTracker {
  return new AgentTracker(region.coordinates, readersOf(region), earlier);
}

/** Gives a function that returns the same reader for as long as the turn under way stays as it is. */
export function readersOf(region: SiteRegion): () => AgentReader {
  let last: { reader: AgentReader; sources: unknown[] } | undefined;
  return () => {
    const { simulation } = region;
    const sources = sourcesOf(region);
    if (last?.sources.every((source, at) => source === sources[at])) return last.reader;
    let reader: AgentReader;
    if (simulation instanceof LiftedSimulation)
      reader = new LiftedAgentReader(simulation, region.isTurnEdited ? editOf(simulation) : undefined);
    else if (simulation instanceof GroundedSimulation) reader = new GroundedAgentReader(simulation, region.upcoming());
    else throw new Error('a site is either lifted or grounded');
    last = { reader, sources: sourcesOf(region) };
    return reader;
  };
}

/** One of these differs whenever the turn under way may. */
function sourcesOf(region: SiteRegion): unknown[] {
  const { simulation, levelSwitch } = region;
  if (!(simulation instanceof LiftedSimulation)) return [region.upcoming()];
  // An agent who has been given a reason to, as by a new goal, decides again now. A rush of decisions that is being spread
  // over frames is left to them.
  const { history, level, drift, proposal, simulator } = simulation;
  const { decisions } = simulator.parts.run;
  if (decisions.waitingCount < RUSH) levelSwitch.thinkAhead(() => false);
  const { examined } = decisions;
  return [history, history.revision, level, drift.denials, region.isTurnEdited && proposal, examined];
}
